"""The studies' plots: each encoder's t-SNE points, and its quality against its speed."""

import math
from typing import Any

import pyarrow as pa

SIDE, MARGIN = 200, 10  # of a square t-SNE panel
MAX_PANELS = 12
LEFT, RIGHT, TOP, BOTTOM = 50, 620, 10, 320
LINE, LETTER, GAP = 12, 6.2, 4  # the height of a label, the width of its letters, and the room around it


def panels(tsne: pa.Table) -> dict[str, list[dict[str, Any]]]:
    fitted = {}
    for name, points in list(tsne.to_pandas().groupby("encoder", sort=False))[:MAX_PANELS]:
        places = points[["x", "y"]].to_numpy(copy=True)
        places -= (places.max(0) + places.min(0)) / 2
        x, y = (SIDE / 2 + places * (SIDE / 2 - MARGIN) / (abs(places).max() or 1)).round(1).T
        fitted[name] = points.assign(x=x, y=y).to_dict("records")
    return fitted


def trade_off(measures: pa.Table, speeds: pa.Table) -> dict[str, Any]:
    rows = speeds.to_pandas().merge(measures.to_pandas().query("measure == 'mean'"), on="encoder")
    rows["power"] = rows["todos_per_second"].map(math.log10)
    slowest, fastest = math.floor(rows["power"].min()), math.floor(rows["power"].max()) + 1
    worst, best = math.floor(20 * rows["low"].min()), math.floor(20 * rows["high"].max()) + 1

    def x(power: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (power - slowest) / (fastest - slowest), 1)

    def y(score: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (20 * score - worst) / (best - worst), 1)

    points = [
        {"name": row["encoder"], "x": x(row["power"]), "is_own": row["encoder"].startswith("todolite")}
        | {key: y(row[key]) for key in ("score", "low", "high")}
        for row in rows.sort_values("score", ascending=False, kind="stable").to_dict("records")
    ]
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
