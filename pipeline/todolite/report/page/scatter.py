"""The t-SNE points, fitted to a square panel for each encoder."""

from typing import Any

import pyarrow as pa

SIDE, MARGIN = 200, 10
MAX_PANELS = 12


def panels(tsne: pa.Table) -> dict[str, list[dict[str, Any]]]:
    fitted = {}
    for name, points in list(tsne.to_pandas().groupby("encoder", sort=False))[:MAX_PANELS]:
        places = points[["x", "y"]].to_numpy(copy=True)
        places -= (places.max(0) + places.min(0)) / 2
        x, y = (SIDE / 2 + places * (SIDE / 2 - MARGIN) / (abs(places).max() or 1)).round(1).T
        fitted[name] = points.assign(x=x, y=y).to_dict("records")
    return fitted
