import pyarrow.parquet as pq


def test_a_to_do_in_the_corpus_is_traced_from_the_artifacts(smoke):
    row = next(
        row
        for row in pq.read_table(smoke / "data/dataset.parquet").to_pylist()
        if row["needs"] and row["core_elements"]
    )
    output = smoke.run("todolite", "explain", row["description"].upper(), "--list", row["list"])
    for expected in ("in the corpus", row["completions"][0], row["needs"][0], row["core_elements"][0]):
        assert expected in output


def test_a_new_to_do_is_labelled_afresh(smoke):
    output = smoke.run("todolite", "explain", "[bold]quince", "--list", "costco")
    for expected in ("new", "buy [bold]quince at costco", "template", "Commerce_buy", "Buyer", "Money 0."):
        assert expected in output
    assert output.split()[-3:] == ["action", "buy", "verb"]


def test_unusable_text_is_refused(smoke):
    assert "no_letters" in smoke.run("todolite", "explain", "123", ok=False)


def test_corrections_of_every_kind_hold_for_a_new_to_do(project):
    (project / "fixes.csv").write_text(
        "description,kind,label,correction\n"
        "quince,completion,buy quince at costco,pick quince\n"
        "quince,need,,to find a ladder\n"
        "quince,frame,,gathering up\n"
        "quince,place,,outdoors\n"
    )
    project.set(corrections={"files": ["fixes.csv"]})
    output = " ".join(project.run("todolite", "explain", "quince", "--list", "costco").split())
    for label in ("pick quince", "to find a ladder", "Gathering_up", "place outdoors"):
        assert f"{label} correction" in output
    assert "buy quince at costco template wrong pick quince True fixes.csv 2" in output
    assert "not in the corpus" in output
