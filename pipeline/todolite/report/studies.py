"""The optional studies' results as tables of text, for the terminal and the page alike."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean, stdev

import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import stdtrit

from todolite.evaluation.tasks import LANDES_PROTOCOL
from todolite.report.scores import HEADLINE_METRICS, TITLES, TextTable, short, trial_scores, with_margin

# The paper's tables 5 and 12. Landes is the only test set that it shares with us.
PAPER_ON_LANDES = {
    "BERT [CLS]": 0.628,
    "BERT, adapted": 0.614,
    "RoBERTa": 0.506,
    "GPT-2": 0.544,
    "all-mpnet-base-v2": 0.654,
    "LITE on BERT": 0.670,
}
TASKS = ("multinli", "absa_l", "absa_r", "target", "stance", "topic2", "topic5")
# The Bag-of-Words Transfer poster's tables 3 and 1.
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
MEASURED = {
    "measures": ("Six measures", "On Landes and MS-LaTTE's test part."),
    "finalists": ("Finalists", "On Landes and MS-LaTTE's test part."),
    "ablation": ("Ablation", "On MS-LaTTE's validation part, the starter set's intents, and held-out lists."),
}
COMMAND_SOURCES = {
    "human": ("on real to-dos", "the {} part of MS-LaTTE"),
    "model": ("model-labelled", "the {} part of the invented users"),
}
ALPHA = 0.05
EXTREME_LISTS = 8
BOOTSTRAP = "± is half the width of a 95% bootstrap interval."


def study_tables(studies: Mapping[str, pa.Table]) -> Iterator[TextTable]:
    """`studies` holds the artifacts that are up to date, by name."""
    for name, (title, note) in MEASURED.items():
        if name in studies:
            yield TextTable(title, f"{note} {BOOTSTRAP}", *_measure_rows(studies[name]))
    for origin in studies["commands"]["labels"].unique().to_pylist() if "commands" in studies else ():
        rows = studies["commands"].filter(pc.field("labels") == origin)
        title, source = COMMAND_SOURCES.get(origin, (f"on the {origin}", "average over its owners"))
        note = f"On {source.format(rows['part'][0])}. Search is scored by mean average precision."
        yield TextTable(f"Commands, {title}", f"{note} {BOOTSTRAP}", *_measure_rows(rows))
    if "baselines" in studies:
        yield from _probe_tables("Baselines", studies["baselines"])
        yield _significance(studies["baselines"])
    if "fine_tuning" in studies:
        yield from _probe_tables("Fine-tuning the base encoder", studies["fine_tuning"])
    tables = {"speeds": _speeds, "attention": _attention, "transfer": _transfer, "epoch_times": _epochs}
    for name, table in tables.items():
        if studies.get(name):
            yield table(studies[name])


def _measure_rows(measures: pa.Table) -> tuple[list[str], list[list[str]]]:
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for row in measures.to_pylist():
        cells[row["encoder"]][row["measure"]] = with_margin(row)
        if row["measure"] == LANDES_PROTOCOL:
            cells[row["encoder"]]["in the paper"] = _in_the_paper(row["encoder"])
    return _grid(cells)


def _probe_tables(title: str, probes: pa.Table) -> Iterator[TextTable]:
    tables: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for (origin, dataset, task, metric), encoders in trial_scores(probes).items():
        if metric in ("accuracy", "f1", "average_precision"):
            for encoder, scores in encoders.items():
                row = tables[origin][encoder]
                row[f"{dataset} {task}, {HEADLINE_METRICS[metric]}"] = short(fmean(scores), _margin(scores))
                if dataset == "landes" and PAPER_ON_LANDES.keys() & encoders:
                    row["in the paper"] = _in_the_paper(encoder)
    note = "The paper's protocol. ± is half the width of a 95% interval for the mean over the splits."
    for origin, cells in tables.items():
        yield TextTable(f"{title}: {TITLES[origin].lower()}", note, *_grid(cells))


def _significance(probes: pa.Table) -> TextTable:
    trials = trial_scores(probes)
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for (origin, dataset, task, metric), encoders in trials.items():
        if metric != "p_value":
            continue
        scores = trials.get((origin, dataset, task, "f1")) or trials[origin, dataset, task, "accuracy"]
        for encoder, p_values in encoders.items():
            splits = zip(p_values, scores["todolite"], scores[encoder], strict=True)
            won = [ours > theirs for p_value, ours, theirs in splits if p_value < ALPHA / len(p_values)]
            cells[encoder][f"{dataset} {task}"] = f"{won.count(True)} : {won.count(False)}"
    note = (
        "Splits that todolite wins : loses, by a two-sided permutation test "
        f"at {ALPHA:.0%} with Bonferroni's correction over the splits."
    )
    return TextTable("Significant differences", note, *_grid(cells))


def _speeds(speeds: pa.Table) -> TextTable:
    rows = [[row["encoder"], f"{row['todos_per_second']:,.0f}"] for row in speeds.to_pylist()]
    note = "Distinct to-dos of MS-LaTTE, tokenising included, on the machine that ran the study."
    return TextTable("Speed", note, ["", "to-dos a second"], rows)


def _attention(lists: pa.Table) -> TextTable:
    rows = [
        [row["list"], f"{row['todos']:,}", short(row["score"], row["error"])] for row in lists.to_pylist()
    ]
    if len(rows) > 2 * EXTREME_LISTS:
        rows[EXTREME_LISTS:-EXTREME_LISTS] = [["…", "", ""]]
    note = "Attention times norm for each token of the name, as a share of the to-do's, ± its standard error."
    return TextTable("The list names that count least and most", note, ["list", "to-dos", "share"], rows)


def _transfer(scores: pa.Table) -> TextTable:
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
    note = (
        "Test scores, as the mean ± sd over seeds. Lower is better for topic_mae. The poster's data differ."
    )
    return TextTable("Bag-of-Words Transfer", note, *_grid(cells))


def _epochs(times: pa.Table) -> TextTable:
    epochs = times.to_pandas()[["task", "encoder", "seconds", "parameters"]]
    rows = [
        [f"{task}, {encoder}", f"{seconds:.1f} s", f"{size:,}", POSTER_TIMES.get((task, encoder), "")]
        for task, encoder, seconds, size in epochs.itertuples(index=False)
    ]
    note = "One multi-task epoch on this machine's CPU. Parameters leave out the word embeddings."
    return TextTable("DAN against a bi-LSTM", note, ["", "epoch", "parameters", "on the poster"], rows)


def _cell(tests: Collection[float]) -> str:
    return short(fmean(tests), stdev(tests) if len(tests) > 1 else None)


def _grid(cells: Mapping[str, Mapping[str, str]]) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of cells that are given by row and column."""
    columns = list(dict.fromkeys(column for row in cells.values() for column in row))
    rows = [[name, *(row.get(column, "") for column in columns)] for name, row in cells.items()]
    return ["", *columns], rows


def _in_the_paper(encoder: str) -> str:
    return short(PAPER_ON_LANDES[encoder]) if encoder in PAPER_ON_LANDES else ""


def _margin(scores: Sequence[float]) -> float | None:
    return stdtrit(len(scores) - 1, 0.975) * stdev(scores) / len(scores) ** 0.5 if len(scores) > 1 else None
