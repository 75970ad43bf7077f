"""The plot of each encoder's quality against its speed."""

import math
from typing import Any

import pyarrow as pa

LEFT, RIGHT, TOP, BOTTOM = 50, 620, 10, 320
LINE, LETTER, GAP = 12, 6.2, 4  # the height of a label, the width of its letters, and the room around it


def trade_off(measures: pa.Table, speeds: pa.Table) -> dict[str, Any]:
    means = {row["encoder"]: row for row in measures.to_pylist() if row["measure"] == "mean"}
    rates = {row["encoder"]: row["todos_per_second"] for row in speeds.to_pylist()}
    slowest, fastest = (
        math.floor(math.log10(min(rates.values()))),
        math.floor(math.log10(max(rates.values()))) + 1,
    )
    worst = math.floor(20 * min(row["low"] for row in means.values()))
    best = math.floor(20 * max(row["high"] for row in means.values())) + 1

    def x(power: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (power - slowest) / (fastest - slowest), 1)

    def y(score: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (20 * score - worst) / (best - worst), 1)

    points: list[dict[str, Any]] = []
    for name in sorted(rates, key=lambda name: -means[name]["score"]):
        point = {"name": name, "x": x(math.log10(rates[name])), "is_own": name.startswith("todolite")}
        point |= {key: y(means[name][key]) for key in ("score", "low", "high")}
        points.append(point)
    taken = [{"start": point["x"], "end": point["x"], "level": point["score"]} for point in points]
    for point in points:
        taken.append(_label(point, taken))
        point |= taken[-1]
    return {
        "points": points,
        "speeds": {f"{10**power:,}": x(power) for power in range(slowest, fastest + 1)},
        "scores": {f"{step / 20:.2f}": y(step / 20) for step in range(worst, best + 1)},
        "frame": {"left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM},
    }


def _label(point: dict[str, Any], taken: list[dict[str, float]]) -> dict[str, float]:
    """To the right of its point if there is room, or else to the left, or else further down."""
    width, level = LETTER * len(point["name"]), point["score"]
    while True:
        on_line = [other for other in taken if abs(other["level"] - level) < LINE]
        for start in (point["x"] + 2 * GAP, point["x"] - 2 * GAP - width):
            is_free = all(
                start + width + GAP < other["start"] or other["end"] + GAP < start for other in on_line
            )
            if is_free and start + width < max(RIGHT + LEFT, point["x"]):
                return {"start": start, "end": start + width, "level": level}
        level += LINE
