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
