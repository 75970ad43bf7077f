"""The user's corrections: the rows themselves, those that matched nothing, and each source's precision."""

from collections.abc import Mapping
from typing import Any

import pyarrow.compute as pc

from todolite.core.facets.vocabulary import facet_values
from todolite.report.page.limits import MAX_CHOICES, MAX_ROWS
from todolite.report.page.results import Results, file_name
from todolite.store import Store

ALL_JUDGED = "CREATE OR REPLACE TABLE judged AS " + " UNION ALL ".join(
    f"SELECT *, '{stage}' AS stage FROM judged_{stage}"
    for stage in ("facets", "completions", "commonsense", "frames")
)
# A label that is judged twice is one observation, and its last verdict stands.
VERDICTS = """(
    SELECT stage, kind, source, last(verdict ORDER BY file, row) AS verdict FROM judged
    WHERE source IS NOT NULL AND verdict IN ('right', 'wrong')
    GROUP BY stage, description, list, kind, label, source
)"""
_BY_KIND = f"""
SELECT kind, source, count(*) FILTER (verdict = 'right'), count(*) FROM {VERDICTS}
GROUP BY ALL ORDER BY 1, 2 LIMIT {MAX_ROWS}
"""
_ROWS = "description, coalesce(list, ''), kind, label, verdict, correction"
_UNMATCHED = f"SELECT file, row, {_ROWS} FROM judged WHERE NOT matched ORDER BY ALL LIMIT {MAX_ROWS}"


def describe_corrections(store: Store) -> dict[str, Any]:
    return {
        "size": store.count("judged"),
        "unmatched_size": store.count("judged WHERE NOT matched"),
        "unmatched": [(file_name(file), *rest) for file, *rest in store.run(_UNMATCHED)],
        "precision": [
            (kind, source, right, judged, *_interval(right, judged))
            for kind, source, right, judged in store.run(_BY_KIND)
        ],
    }


def _interval(right: int, judged: int) -> tuple[float, float]:
    from scipy.stats import binomtest  # slow, and most runs have no corrections

    return binomtest(right, judged).proportion_ci(method="wilson")


def correction_rows(store: Store, limit: int) -> list[Any]:
    """In the order of the user's files, and with the columns of those."""
    return store.run(f"SELECT {_ROWS} FROM judged ORDER BY file, row, kind LIMIT $limit", limit=limit)


def facet_choices(results: Results) -> Mapping[str, list[str]]:
    """The values that a correction can give each facet."""
    known = facet_values()
    found = {name: set[str]() for name in results.facets}
    if own := [name for name in found if name not in known]:
        for chunk in results.store.tables("SELECT * EXCLUDE (description, list, source, topic) FROM facets"):
            for name in own:
                found[name].update(pc.list_flatten(chunk[name]).unique().to_pylist())
    return {name: sorted(known.get(name, values))[:MAX_CHOICES] for name, values in found.items()}
