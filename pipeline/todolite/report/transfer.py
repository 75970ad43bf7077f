"""The `transfer` study's tables, with the poster's figures beside ours."""

from collections import defaultdict
from collections.abc import Collection
from statistics import fmean, stdev

import pyarrow as pa

from todolite.output.text_tables import TextTable, grid
from todolite.report.scores import short

TASKS = ("multinli", "absa_l", "absa_r", "target", "stance", "topic2", "topic5")
# The poster's tables 3 and 1.
POSTER = {
    "STL DAN": (0.3882, 0.7403, 0.8079, 0.6335, 0.3431, 0.6415, 0.907),
    "GSTL DAN": (0.4170, 0.7353, 0.7858, 0.6345, 0.3517, 0.6509, 0.906),
    "MTL DAN": (0.4769, 0.7403, 0.7986, 0.6144, 0.3177, 0.6542, 0.900),
    "MTL DAN + GloVe": (0.4304, 0.6891, 0.8184, 0.6353, 0.3096, 0.6785, 0.856),
    "GMTL DAN": (0.3935, 0.6929, 0.7823, 0.6195, 0.2570, 0.5988, 0.927),
    "GMTL DAN + GloVe": (0.4041, 0.6929, 0.8021, 0.6301, 0.2636, 0.6117, 0.958),
}
POSTER_TIMES = {
    ("multinli", "bi-LSTM"): "268 s",
    ("multinli", "DAN"): "35 s",
    ("topic5", "bi-LSTM"): "93 s on a GPU",
    ("topic5", "DAN"): "75 s",
}
NOTE = "Test scores, as the mean ± sd over seeds. Lower is better for topic_mae. The poster's data differ."


def transfer_table(scores: pa.Table) -> TextTable:
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for (task, metric), trials in scores.to_pandas().groupby(["task", "metric"], sort=False):
        sign, column = -1 if metric == "topic_mae" else 1, f"{task}, {metric}"
        poster = {name: row[TASKS.index(task)] for name, row in POSTER.items()} if task in TASKS else {}
        best = max(poster.values(), key=lambda value: sign * value, default=None)
        models = trials.groupby("model", sort=False).agg({"dev": fmean, "test": _cell})
        for name, cell in models["test"].items():
            cells[name][column] = cell
            if name in poster:
                cells[f"{name}, on the poster"][column] = short(poster[name])
        cells["best on dev"][column] = models["test"][(sign * models["dev"]).idxmax()]
        if best:
            cells["the poster's best"][column] = short(best)
    return TextTable("Bag-of-Words Transfer", NOTE, *grid(cells))


def epoch_table(times: pa.Table) -> TextTable:
    epochs = times.to_pandas()[["task", "encoder", "seconds", "parameters"]]
    rows = [
        [f"{task}, {encoder}", f"{seconds:.1f} s", f"{size:,}", POSTER_TIMES.get((task, encoder), "")]
        for task, encoder, seconds, size in epochs.itertuples(index=False)
    ]
    note = "One multi-task epoch on this machine's CPU. Parameters leave out the word embeddings."
    return TextTable("DAN against a bi-LSTM", note, ["", "epoch", "parameters", "on the poster"], rows)


def _cell(tests: Collection[float]) -> str:
    return short(fmean(tests), stdev(tests) if len(tests) > 1 else None)
