"""The training curves: each task's loss by step, its validation loss, and where each phase starts."""

import math
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa

LEFT, RIGHT, TOP, BOTTOM = 42, 232, 16, 110
MAX_TASKS, MAX_PHASES = 12, 6
MAX_POINTS = 500  # of one curve
SMOOTHING = 5  # the moving average spans a fifth of a phase's points

Point = tuple[float, float]


class Curve(NamedTuple):
    task: str
    high: float  # the axis runs from 0 to this, so that a small change looks small
    raw: list[Point]
    smoothed: list[list[Point]]  # a line for each phase
    validation: list[Point]
    training_ends: tuple[float, float]  # of the smoothed loss
    validation_ends: tuple[float, float] | None


def describe_losses(losses: pa.Table) -> dict[str, Any]:
    """The tasks share the axis of steps, so one that starts late is seen to."""
    rows = losses.to_pandas().astype({"loss": float, "validation": float}).replace(math.inf, math.nan)
    steps = max(rows["step"], default=0)
    ends = rows.groupby("phase", sort=False)["step"].max().head(MAX_PHASES)
    tasks = list(rows.groupby("task", sort=False))[:MAX_TASKS]
    return {
        "steps": steps,
        "phases": [(name, step, _x(step, steps)) for name, step in zip(ends.index[1:], ends, strict=False)],
        "curves": [_curve(task, own, steps) for task, own in tasks if own["loss"].count()],
        "frame": {"left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM},
    }


def _curve(task: str, rows: pd.DataFrame, steps: int) -> Curve:
    rows = rows.set_index("step")
    raw, validation = rows["loss"].dropna(), rows["validation"].dropna()
    smoothed = [
        own["loss"].rolling(len(own) // SMOOTHING | 1, min_periods=1, center=True).mean()
        for _, own in rows.dropna(subset="loss").groupby("phase", sort=False)
    ]
    high = max([*raw, *validation])

    def points(losses: pd.Series) -> list[Point]:
        thinned = losses.iloc[:: math.ceil(len(losses) / MAX_POINTS) or 1]
        heights = (BOTTOM - (BOTTOM - TOP) * thinned / (high or 1)).round(1)
        return [(_x(step, steps), y) for step, y in heights.items()]

    return Curve(
        task,
        high,
        points(raw),
        list(map(points, smoothed)),
        points(validation),
        (smoothed[0].iloc[0], smoothed[-1].iloc[-1]),
        (validation.iloc[0], validation.iloc[-1]) if len(validation) else None,
    )


def _x(step: int, steps: int) -> float:
    return round(LEFT + (RIGHT - LEFT) * step / (steps or 1), 1)
