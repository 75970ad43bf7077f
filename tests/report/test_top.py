"""The top of the page repeats each kind of verdict, as the evaluation words it."""

import numpy as np
import pytest

from todolite.comparison.histories import Filing, History
from todolite.comparison.jobs import JOBS
from todolite.comparison.scores import Comparison
from todolite.evaluation.owners import SEEN
from todolite.evaluation.run_verdict import RIVAL, TRAINED, Run, score_table, verdict
from todolite.report.list_scores import verdict_text

RUN = Run({RIVAL: "models/before_lists", TRAINED: "models/encoder"}, True, "your lists", 0.2)


def compared(size, gains):
    """The trained encoder gains so much at each job, on so many to-dos."""
    history = History(
        "ann", [Filing("old", "home", None)], [Filing(f"{at}", "home", None) for at in range(size)]
    )
    scores = np.linspace(0.3, 0.7, size)
    outcomes = {
        name: {job: [scores + gain] for job, gain in zip(JOBS, own, strict=True)}
        for name, own in {TRAINED: gains, RIVAL: (0, 0, 0), "base": (0, 0, 0)}.items()
    }
    return {SEEN: Comparison([history], outcomes)}


@pytest.mark.parametrize(
    ("size", "gains", "findings", "advice"),
    [
        (400, (0.1, 0.1, 0), ["better", "better", "no clear difference"], "Ship models/encoder"),
        (400, (-0.1, 0.1, 0.1), ["worse", "better", "better"], "Keep the one that you have"),
        (400, (0, 0, 0), ["no clear difference"] * 3, "not clearly better"),
        (10, (0.1, 0.1, 0.1), ["too few to tell"] * 3, "Too few to tell"),
        (0, (), [], "Too few to tell"),
    ],
)
def test_the_top_has_the_whole_verdict_on_a_phone(open_report, results, size, gains, findings, advice):
    groups = compared(size, gains) if size else {}
    said = verdict(groups, {SEEN: []}, RUN)
    page = open_report(results(verdict=said, list_scores=score_table(groups))).on_a_phone()
    lines = [*page.locator("#compared, #jobs li").all_inner_texts(), page.inner_text("header #verdict")]
    assert lines == [line.strip() for line in verdict_text(said).splitlines()]
    assert page.locator("#jobs strong").all_inner_texts() == findings and advice in lines[-1]
    assert [row[0] for row in page.rows("#comparison")] == ([TRAINED, RIVAL, "base"] if size else [])
    assert not page.scrolls_sideways()
