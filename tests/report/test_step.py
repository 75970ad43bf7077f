import json
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa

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
        if name not in ("dropped", "studies", "verdict")
    }
    inputs |= dict.fromkeys([paths.LISTS, paths.TOPICS], pa.table({"source": ["corpus"]}))
    dropped = {paths.FRAMES: {"not_an_event": 3}, paths.LISTS: {"only_list": 2}}
    for path, table in inputs.items():
        path.parent.mkdir(exist_ok=True)
        write_table(path, table, dropped.get(path))
    paths.VERDICT.write_text(json.dumps({"verdict": made.verdict}))

    run(SimpleNamespace(read=read_table, file=Path, read_extras=dict, draft=lambda output: output))

    page = paths.REPORT.read_text(encoding="utf-8")
    assert all(text in page for text in ("walk the iguana", "not_an_event", "only_list", made.verdict))
    output = capsys.readouterr().out
    assert "Your labels" in output and output.splitlines()[-1] == made.verdict
