from datetime import datetime

import numpy as np
import pytest
from scipy.stats import t

from todolite.comparison.histories import Filing, History
from todolite.comparison.intervals import estimate, runs, t_quantile
from todolite.comparison.scores import Comparison
from todolite.comparison.verdict import job_lines
from todolite.evaluation.owners import SEEN
from todolite.evaluation.run_verdict import (
    OWN_LISTS,
    RIVAL,
    STARTER_LISTS,
    TRAINED,
    Run,
    score_table,
    verdict,
)
from todolite.report.list_scores import list_metrics, list_tables, verdict_text

FOLDERS = {RIVAL: "models/before_lists", TRAINED: "models/encoder"}


def compared(size=400, lists=8, dated=True, **gains):
    """Each model is given with what it adds to filing, search and neighbours. The rival adds nothing."""
    old, new = (datetime(year, 1, 1) if dated else None for year in (2023, 2024))
    history = History(
        "ann", [Filing("old", "home", old)], [Filing(f"{at}", "home", new) for at in range(size)]
    )
    outcomes = {}
    for seed, (name, gain) in enumerate(({RIVAL: (0, 0, 0), "base": (0, 0, 0)} | gains).items()):
        random = np.random.default_rng(seed)
        outcomes[name] = {
            "filing": [random.permutation(size) < (0.5 + gain[0]) * size],
            "search": [random.permutation(np.linspace(0.48, 0.52, lists)) + gain[1]],
            "neighbours": [random.permutation(np.linspace(0.3, 0.7, size)) + gain[2]],
        }
    return Comparison([history], outcomes)


def said(comparison, folders=FOLDERS, has_corpus=True, learnt=OWN_LISTS, hold_out=0.2):
    groups = {SEEN: comparison} if comparison else {}
    return verdict(groups, {SEEN: []}, Run(folders, has_corpus, learnt, hold_out))


@pytest.mark.parametrize("freedom", [2, 3, 5, 10, 100])
def test_the_quantile_is_students(freedom):
    assert t_quantile(freedom) == pytest.approx(t.ppf(0.975, freedom), rel=0.01)


def test_the_interval_holds_the_truth_although_outcomes_come_in_bursts():
    random = np.random.default_rng(0)
    samples = [random.normal(0, 0.2, 200).repeat(random.geometric(0.2, 200))[:600] for _ in range(300)]
    intervals = [estimate(runs([each]), -1) for each in samples]
    assert np.mean([each.low < 0 < each.high for each in intervals]) > 0.9
    assert np.mean([abs(each.mean()) < 1.96 * each.std() / 600**0.5 for each in samples]) < 0.6


def test_four_answers_decide_nothing():
    comparison = compared(todolite=(0, 0, 0))
    [theirs] = comparison.outcomes[RIVAL]["filing"]
    comparison.outcomes[TRAINED]["filing"] = [mine := theirs.copy()]
    mine[np.flatnonzero(~theirs)[::50]] = True
    assert comparison.results(TRAINED, RIVAL)["filing"].finding == "no clear difference"


def test_each_job_has_its_finding_its_gain_and_its_interval():
    lines = job_lines(compared(todolite=(-0.2, 0.1, 0)), TRAINED, RIVAL)
    assert lines["filing"].startswith("worse, 0.300 against 0.500 (gain -0.200, 95% interval -0.")
    assert lines["search"].startswith("better, 0.600 against 0.500") and "on 8 lists" in lines["search"]
    assert lines["neighbours"].startswith("no clear difference") and "on 400 to-dos" in lines["neighbours"]


def test_only_few_to_dos_or_few_lists_are_too_few_to_tell():
    lines = job_lines(compared(lists=2, todolite=(0, 0.3, 0)), TRAINED, RIVAL)
    assert [line.startswith("too few to tell") for line in lines.values()] == [False, True, False]
    assert said(compared(20, todolite=(0.4, 0.3, 0.3)))["verdict"].startswith("Too few to tell")


@pytest.mark.parametrize(
    ("gains", "ship", "opening"),
    [
        (
            (0, 0.1, 0.1),
            "encoder",
            "Ship models/encoder: it beats models/before_lists at search and neighbours",
        ),
        ((0, 0, 0), "before_lists", "models/encoder is not clearly better"),
        ((-0.2, 0, 0), "before_lists", "models/encoder is worse than models/before_lists at filing"),
        (
            (-0.2, 0.1, 0),
            "before_lists",
            "models/encoder is better than models/before_lists at search, but worse",
        ),
    ],
)
def test_the_encoder_ships_if_it_is_better_at_some_job_and_worse_at_none(gains, ship, opening):
    found = said(compared(todolite=gains))
    assert found["ship"] == f"models/{ship}" and found["verdict"].startswith(opening)
    assert ("Keep the one that you have" in found["verdict"]) == (ship != "encoder")
    assert "flatter" not in found["verdict"] and "on 400 newest to-dos" in found["compared"]
    assert len(lines := verdict_text(found).splitlines()) == 5 and lines[-1] == found["verdict"]


def test_the_model_in_use_stays_until_it_is_beaten():
    found = said(compared(todolite=(0, 0.1, 0), june=(0, 0.2, 0)), {"june": "old/encoder"} | FOLDERS)
    assert found["jobs"]["search"].startswith("better") and found["ship"] == "old/encoder"
    assert found["verdict"].endswith("Keep the one that you have, old/encoder.")


def test_a_model_that_is_worse_than_the_one_in_use_does_not_ship_by_beating_another():
    comparison = compared(todolite=(-0.05, 0.1, 0), june=(0.05, -0.1, 0))
    assert comparison.results(RIVAL, "june")["filing"].finding == "no clear difference"
    assert comparison.results(TRAINED, RIVAL)["filing"].finding == "no clear difference"
    found = said(comparison, {"june": "old/encoder"} | FOLDERS)
    assert found["ship"] == "models/before_lists" and "worse than old/encoder at filing" in found["verdict"]


def test_an_encoder_that_learnt_only_the_starters_lists_is_not_said_to_have_learnt_yours():
    found = said(compared(todolite=(0, 0.1, 0)), learnt=STARTER_LISTS)
    assert "before it learnt the starter's lists" in found["compared"]
    assert "learnt none of your lists" in found["verdict"] and "flatter" not in found["verdict"]


def test_the_verdict_says_what_qualifies_it():
    gains = {"todolite": (0, 0.1, 0)}
    assert "drawn at random" in said(compared(dated=False, **gains))["verdict"]
    assert "model-written, and flatter" in said(compared(**gains), has_corpus=False)["verdict"]
    assert (
        "base is better than models/encoder at filing" in said(compared(base=(0.3, 0, 0), **gains))["verdict"]
    )
    assert "learnt no lists" in said(compared(todolite=(0, 0, 0)), learnt=None)["verdict"]
    assert "`evaluate.hold_out` is 0" in said(None, hold_out=0)["verdict"]
    assert "about 150 to-dos" in said(None)["verdict"]


def test_the_table_has_each_owner_and_the_whole_with_gains_over_the_rival():
    table = score_table({SEEN: compared(todolite=(0.2, 0.1, 0))})
    rows = table.to_pandas().query("encoder == 'todolite'")
    assert list(rows.owner.fillna("all")) == ["ann"] * 4 + ["all"] * 4
    assert dict(zip(rows.measure, rows.gain, strict=True)) == pytest.approx(
        {"filing": 0.2, "search": 0.1, "neighbours": 0, "mean": 0.1}
    )
    assert list_metrics(table) == {SEEN: {RIVAL: 0.5, "base": 0.5, TRAINED: 0.6}}
    [shown] = list_tables(table)
    assert shown.header[-1] == "gain over before lists" and shown.rows[-1][-1].startswith("+.100 ± ")
