from todolite.stages import paths
from todolite.stages.report import run


def test_the_step_drafts_the_page_and_prints_the_scores(artifacts, capsys):
    run(
        artifacts(
            todos=[("walk the iguana", "inbox", 1, "starter")],
            probes=[("user", "mine", "urgent", "f1", "todolite", 0, 0.5)],
            dropped={
                "frames": {"not_an_event": 3},
                "lists": {"only_list": 2},
                "llm_labels": {"cut_short": 1},
            },
            verdict="It is better.",
        )
    )
    page = paths.REPORT.read_text(encoding="utf-8")
    assert all(
        text in page
        for text in ("walk the iguana", "not_an_event", "only_list", "cut_short", "It is better.")
    )
    output = capsys.readouterr().out
    assert "Your labels" in output and output.splitlines()[-1] == "It is better."
