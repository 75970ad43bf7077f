"""Each stage's time as a line in the number of distinct to-dos, through the smallest and the largest run."""

import re

import pandas as pd
from pages import table

from todolite.engine.timing import BEAT_SECONDS
from todolite.params import Params
from todolite.stages.registry import PIPELINE

SIZES = (650_000, 6_500_000)
SHOWN = ["parse", "completions", "commonsense", "frames", "topics", "train"]
BOUNDED = ("export", "distil", "probe", "evaluate", "audit")  # by settings that the largest run has reached
SHARED = [stage.name for stage in PIPELINE.default if stage.shared]  # which only the first project builds
HEADER = """\
# From these, a run says how long it will take: each stage's seconds with the default settings on two cores,
# and its seconds for each 1,000 distinct to-dos. `make results` writes this file.
"""


def durations(figures: dict) -> str:
    small, large = figures["default"], figures["many"]
    lines, share = [], _wall_share(small)
    for stage, seconds in small["stages"].items():
        rate = _rate(stage, seconds, large["stages"][stage], figures)
        fixed = share * max(seconds - rate * small["todos"], 0)
        lines.append(f"{stage}: [{fixed:.0f}, {1000 * _wall_share(large) * rate:.2f}]\n")
    return HEADER + "".join(lines)


def projection_table(figures: dict) -> str:
    small, large, params = figures["default"], figures["many"], Params()
    caps = {"topics": params.topics.max_texts, "train": params.dataset.max_examples}
    # The list task has reached `train.max_list_batches`, so only the epochs before it grow.
    growing = [run["stages"] | {"train": _before_lists(run["train.log"])} for run in (small, large)]

    def hours(stage: str, size: int) -> float:
        rate = _rate(stage, growing[0][stage], growing[1][stage], figures)
        more = min(size, caps.get(stage, size)) - large["todos"]
        return ((small if stage in SHARED else large)["stages"][stage] + rate * more) / 3600

    projected = pd.DataFrame({size: {each: hours(each, size) for each in large["stages"]} for size in SIZES})
    cells = projected.loc[SHOWN].rename("`{}`".format)
    cells.loc["the other stages"] = projected.drop(SHOWN).sum()
    cells.loc["in all, with some side by side"] = _wall_share(large) * projected.sum()
    return table(cells.map("{:.1f}".format).rename(columns="{:,} to-dos".format), "Hours")


def _wall_share(run: dict) -> float:
    """Return the run's time as a share of its stages' times, which overlap."""
    return run["wall"] / sum(run["stages"].values())


def _rate(stage: str, small: float, large: float, figures: dict) -> float:
    """Return the seconds for each further to-do, from the stage's seconds in the two runs."""
    if stage in (*SHARED, *BOUNDED):
        return 0
    return max(large - small, 0) / (figures["many"]["todos"] - figures["default"]["todos"])


def _before_lists(log: str) -> float:
    """Return the seconds of `train` up to its last epoch's end, to within half a heartbeat."""
    beats = re.findall(r"still at work after (\d+) s", log[: log.index(f"epoch {Params().train.epochs}:")])
    return max(map(int, beats), default=0) + BEAT_SECONDS / 2
