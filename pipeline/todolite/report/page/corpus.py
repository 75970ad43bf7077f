"""The corpus statistics of the paper's section 2.2. Each distinct to-do counts once."""

from dataclasses import dataclass
from pathlib import PureWindowsPath

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from todolite.report.counting import commonest
from todolite.report.page.lookup import positions

TOP = 12
LONGEST = 10  # the histogram's last bar also holds all longer descriptions


@dataclass(frozen=True)
class Figures:
    mean_tokens: float | None
    no_verb: float | None
    with_object: float | None  # this and the next are shares of those with a verb
    with_preposition: float | None


PAPER = Figures(mean_tokens=2.4, no_verb=0.878, with_object=0.751, with_preposition=0.127)
PAPER_VERB_RATES = {
    "inbox": 0.297,
    "to do": 0.284,
    "today": 0.221,
    "movies to watch": 0.047,
    "shopping": 0.033,
}


@dataclass(frozen=True)
class Corpus:
    figures: Figures
    list_count: int
    lengths: list[tuple[str, int]]
    verbs: list[tuple[str, int]]
    lists: list[tuple[str, int, float]]  # name, to-dos, share with a verb
    origins: list[tuple[str, int]]


def describe_corpus(todos: pa.Table, parsed: pa.Table) -> Corpus:
    analyses = parsed.select(["tokens", "verb", "object", "preposition"]).take(
        positions(todos["description"], parsed["text"])
    )
    has_verb = analyses["verb"].is_valid()
    with_verb = analyses.filter(has_verb)
    tokens = pc.list_value_length(analyses["tokens"]).drop_null()
    histogram = np.bincount(tokens.to_numpy().clip(1, LONGEST), minlength=LONGEST + 1)
    return Corpus(
        figures=Figures(
            mean_tokens=_mean(tokens),
            no_verb=_mean(pc.invert(has_verb)),
            with_object=_mean(with_verb["object"].is_valid()),
            with_preposition=_mean(with_verb["preposition"].is_valid()),
        ),
        list_count=pc.count_distinct(todos["list"]).as_py(),
        lengths=[(f"{n}+" if n == LONGEST else str(n), int(histogram[n])) for n in range(1, LONGEST + 1)],
        verbs=commonest(with_verb["verb"], TOP),
        lists=[
            (name, size, pc.mean(has_verb.filter(pc.equal(todos["list"], name))).as_py())
            for name, size in commonest(todos["list"], TOP)
        ],
        origins=[(_file_name(source), size) for source, size in commonest(todos["source"], TOP)],
    )


def commonest_rejections(rejected: pa.Table) -> list[tuple[str, str, int, str]]:
    """File, reason, number of rows, and the first of them."""
    groups = rejected.group_by(["file", "reason"], use_threads=False).aggregate(
        [([], "count_all"), ("description", "first")]
    )
    top = groups.sort_by([("count_all", "descending"), ("file", "ascending"), ("reason", "ascending")])
    return [
        (_file_name(row["file"]), row["reason"], row["count_all"], row["description_first"] or "")
        for row in top.slice(0, TOP).to_pylist()
    ]


def _mean(values: pa.ChunkedArray) -> float | None:
    return pc.mean(values).as_py()


def _file_name(source: str) -> str:
    # The page gets shared, and folders belong to one machine. This class splits at either kind of slash.
    return PureWindowsPath(source).name
