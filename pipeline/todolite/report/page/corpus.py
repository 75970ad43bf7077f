"""The corpus statistics of the paper's section 2.2. Each distinct to-do counts once."""

from pathlib import PureWindowsPath
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from todolite.output.columns import commonest

TOP = 12
LONGEST = 10  # the histogram's last bar also holds all longer descriptions
# The last two are shares of the to-dos with a verb.
PAPER = {"mean_tokens": 2.4, "no_verb": 0.878, "with_object": 0.751, "with_preposition": 0.127}
PAPER_VERB_RATES = {
    "inbox": 0.297,
    "to do": 0.284,
    "today": 0.221,
    "movies to watch": 0.047,
    "shopping": 0.033,
}


def describe_corpus(todos: pa.Table, parsed: pa.Table) -> dict[str, Any]:
    rows = pc.index_in(todos["description"], parsed["text"])
    analyses = parsed.select(["tokens", "verb", "object", "preposition"]).take(rows)
    has_verb = analyses["verb"].is_valid()
    with_verb = analyses.filter(has_verb)
    tokens = pc.list_value_length(analyses["tokens"]).drop_null()
    histogram = np.bincount(tokens.to_numpy().clip(1, LONGEST), minlength=LONGEST + 1)
    return {
        "figures": {
            "mean_tokens": pc.mean(tokens).as_py(),
            "no_verb": pc.mean(pc.invert(has_verb)).as_py(),
            "with_object": pc.mean(with_verb["object"].is_valid()).as_py(),
            "with_preposition": pc.mean(with_verb["preposition"].is_valid()).as_py(),
        },
        "list_count": pc.count_distinct(todos["list"]).as_py(),
        "lengths": [(f"{n}+" if n == LONGEST else str(n), int(histogram[n])) for n in range(1, LONGEST + 1)],
        "verbs": commonest(with_verb["verb"], TOP),
        "lists": [  # name, to-dos, share with a verb
            (name, size, pc.mean(has_verb.filter(pc.equal(todos["list"], name))).as_py())
            for name, size in commonest(todos["list"], TOP)
        ],
        "origins": [(_file_name(source), size) for source, size in commonest(todos["source"], TOP)],
    }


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


def _file_name(source: str) -> str:
    # The page gets shared, and folders belong to one machine. This class splits at either kind of slash.
    return PureWindowsPath(source).name
