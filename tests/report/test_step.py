from types import SimpleNamespace

from todolite.engine.artifacts import read_table, write_table
from todolite.stages import paths
from todolite.stages.report import run


def test_the_step_drafts_the_page_and_prints_the_scores(results, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    made = results(
        todos=[("walk the iguana", "inbox", 1, "starter")],
        probes=[("user", "mine", "urgent", "f1", "todolite", 0, 0.5)],
    )
    inputs = {
        getattr(paths, name.upper()): table
        for name, table in vars(made).items()
        if name not in ("dropped", "studies")
    }
    for path, table in inputs.items():
        path.parent.mkdir(exist_ok=True)
        write_table(path, table, {"not_an_event": 3} if path == paths.FRAMES else None)

    run(SimpleNamespace(read=read_table, read_extras=dict, draft=lambda output: output))

    page = paths.REPORT.read_text(encoding="utf-8")
    assert "walk the iguana" in page and "not_an_event" in page
    assert "Your labels" in capsys.readouterr().out
