import pytest

TOOLS = [("snakemake", "--cores", "all"), ("dvc", "repro")]


def assert_stops(project, command, *words):
    before = {file: file.read_bytes() for file in (project / "data").iterdir()}
    output = project.run(*command, ok=False)
    [message] = [line for line in output.splitlines() if line.lower().startswith("error: ")][:1]
    assert all(word in message for word in words), output
    assert "Traceback" not in output
    assert "finished in" not in output
    assert {file: file.read_bytes() for file in (project / "data").iterdir()} == before


@pytest.mark.parametrize(
    ("tool", "content"),
    [(TOOLS[0], None), (TOOLS[1], None), (TOOLS[1], ""), (TOOLS[0], 'title,list\n"milk,costco\neggs,aldi\n')],
)
def test_a_bad_corpus_stops_the_run_and_loses_nothing(project, tool, content):
    if content is not None:
        (project / "mine.csv").write_text(content)
    project.set(ingest={"files": ["mine.csv"]})
    assert_stops(project, tool, "mine.csv")


@pytest.mark.parametrize("tool", TOOLS)
def test_a_mistyped_param_stops_the_first_stage(project, tool):
    project.set(ingest={"sample": 100}, train={"epohcs": 3})
    assert_stops(project, tool, "train.epohcs", "`epochs`")


@pytest.mark.parametrize("tool", TOOLS)
def test_a_resource_of_a_later_stage_is_missed_at_the_start(project, tool):
    project.set(ingest={"sample": 100}, encoder={"base": "./no/such/model"})
    assert_stops(project, tool, "encoder.base")


def test_a_bad_table_of_lists_is_refused_before_any_training(project):
    (project / "other.csv").write_text("title,list\nmilk,shop\n")
    project.set(ingest={"sample": 100}, evaluate={"tables": ["other.csv"]})
    assert_stops(project, TOOLS[0], "other.csv", "evaluate.tables")


def test_config_overrides_are_refused(project):
    assert_stops(project, (*TOOLS[0], "--config", "epochs=1"), "params.yaml")
