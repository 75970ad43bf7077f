"""The training curves: each task's loss by step, its validation loss, and where each phase starts."""

import math
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa

LEFT, RIGHT, TOP, BOTTOM = 42, 232, 16, 110
MAX_TASKS, MAX_PHASES = 12, 6
MAX_POINTS = 500  # of one curve
SMOOTHING = 5  # the moving average spans a fifth of a curve's points

Point = tuple[float, float]


class Curve(NamedTuple):
    name: str
    high: float  # the axis runs from 0 to this, so that a small change looks small
    points: list[Point]
    lines: list[list[Point]]
    ends: list[float]  # of the lines


def describe_losses(losses: pa.Table) -> dict[str, Any]:
    """The curves share the axis of steps, so a task that starts late is seen to."""
    rows = losses.to_pandas().astype({"loss": float, "validation": float}).replace(math.inf, math.nan)
    steps = max(rows["step"], default=0)
    last_steps = rows.groupby("phase", sort=False)["step"].max().head(MAX_PHASES)
    starts = zip(last_steps.index[1:], last_steps, strict=False)
    trained, validated = (rows.dropna(subset=name).set_index("step") for name in ("loss", "validation"))
    # Validation rows are another mixture than training's, so their loss gets an axis of its own.
    total = validated.groupby("step")["validation"].sum()
    return {
        "steps": steps,
        "phases": [(name, step, _x(step, steps)) for name, step in starts],
        "curves": [
            _curve(task, own["loss"], _smoothed(own), steps)
            for task, own in list(trained.groupby("task", sort=False))[:MAX_TASKS]
        ],
        "validation": _curve("validation", total, [total], steps) if len(total) else None,
        "validation_ends": {task: _ends(own) for task, own in validated.groupby("task")["validation"]},
        "frame": {"left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM},
    }


def _smoothed(rows: pd.DataFrame) -> list[pd.Series]:
    """A centred moving average for each phase, as wide in a short phase as in a long one."""
    phases = (own for _, own in rows.groupby("phase", sort=False)["loss"])
    return [own.rolling(len(rows) // SMOOTHING | 1, min_periods=1, center=True).mean() for own in phases]


def _curve(name: str, losses: pd.Series, lines: list[pd.Series], steps: int) -> Curve:
    def points(own: pd.Series) -> list[Point]:
        thinned = own.iloc[:: math.ceil(len(own) / MAX_POINTS)]
        heights = (BOTTOM - (BOTTOM - TOP) * thinned / (losses.max() or 1)).round(1)
        return [(_x(step, steps), y) for step, y in heights.items()]

    return Curve(name, losses.max(), points(losses), list(map(points, lines)), _ends(pd.concat(lines)))


def _ends(losses: pd.Series) -> list[float]:
    return [losses.iloc[0], losses.iloc[-1]][: len(losses)]


def _x(step: int, steps: int) -> float:
    return round(LEFT + (RIGHT - LEFT) * step / (steps or 1), 1)
