"""The t-SNE picture's points, fitted to a square panel for each encoder."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

SIDE, MARGIN = 200, 10
MAX_PANELS = 12


def panels(picture: pa.Table) -> dict[str, list[dict[str, Any]]]:
    fitted = {}
    for name in picture["encoder"].unique().to_pylist()[:MAX_PANELS]:
        points = picture.filter(pc.field("encoder") == name)
        places = np.array([points["x"], points["y"]]).T
        places -= (places.max(0) + places.min(0)) / 2
        places = SIDE / 2 + places * (SIDE / 2 - MARGIN) / (abs(places).max() or 1)
        fitted[name] = [
            point | {"x": x, "y": y}
            for point, (x, y) in zip(points.to_pylist(), places.round(1).tolist(), strict=True)
        ]
    return fitted
