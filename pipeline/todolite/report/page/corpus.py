"""The corpus statistics of the paper's section 2.2. Each distinct to-do counts once."""

from typing import Any

from todolite.report.page.results import file_name
from todolite.store import Store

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

_ANALYSED = """
CREATE OR REPLACE TABLE analysed AS
SELECT list, todos.source, len(tokens) AS tokens, verb,
    object IS NOT NULL AS has_object, preposition IS NOT NULL AS has_preposition
FROM todos LEFT JOIN parsed ON text = description
"""
_FIGURES = """
SELECT avg(tokens), avg((verb IS NULL)::INT), avg(has_object::INT) FILTER (verb IS NOT NULL),
    avg(has_preposition::INT) FILTER (verb IS NOT NULL)
FROM analysed
"""
_LENGTHS = f"""
SELECT least(greatest(tokens, 1), {LONGEST}), count(*) FROM analysed WHERE tokens IS NOT NULL GROUP BY 1
"""


def describe_corpus(store: Store) -> dict[str, Any]:
    def commonest(column: str, figures: str = "count(*)") -> list[Any]:
        return store.run(
            f"""SELECT {column}, {figures} FROM analysed WHERE {column} IS NOT NULL
            GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {TOP}"""
        )

    store.run(_ANALYSED)
    lengths = dict(store.run(_LENGTHS))
    return {
        "figures": dict(zip(PAPER, store.run(_FIGURES)[0], strict=True)),
        "list_count": store.count("(SELECT DISTINCT list FROM todos)"),
        "lengths": [(f"{n}+" if n == LONGEST else str(n), lengths.get(n, 0)) for n in range(1, LONGEST + 1)],
        "verbs": commonest("verb"),
        "lists": commonest("list", "count(*), count(verb) / count(*)"),
        "origins": [(file_name(source), size) for source, size in commonest("source")],
    }
