"""Find the longer descriptions that contain a short one."""

from todolite.store import Store

# Each description files itself under its own sub-phrases, so no two descriptions are ever compared.
_INDEX = """
CREATE OR REPLACE TABLE candidates AS
SELECT *, row_number() OVER (ORDER BY total DESC, len(tokens), text) AS place
FROM (SELECT description AS text, sum(count) AS total FROM corpus GROUP BY ALL) JOIN texts USING (text)
WHERE verb IS NOT NULL OR NOT $require_verb
"""
_CONTAINED = """
CREATE OR REPLACE TABLE contained AS
WITH starts AS (SELECT place, tokens, unnest(range(1, len(tokens) + 1)) AS first FROM candidates),
spans AS (SELECT *, unnest(range(first, len(tokens) + 1)) AS last FROM starts),
phrases AS (
    SELECT place, array_to_string(tokens[first:last], ' ') AS phrase FROM spans
    WHERE last - first + 1 < len(tokens)
)
SELECT DISTINCT place, phrase FROM phrases SEMI JOIN wanted USING (phrase)
"""
_BEST = """
CREATE OR REPLACE TABLE superstrings AS
WITH anywhere AS (
    FROM contained QUALIFY row_number() OVER (PARTITION BY phrase ORDER BY place) <= $limit
), on_list AS (
    SELECT phrase, list, place
    FROM contained JOIN candidates USING (place) JOIN corpus ON text = description
    SEMI JOIN wanted USING (phrase, list)
    QUALIFY row_number() OVER (PARTITION BY phrase, list ORDER BY place) <= $limit
), found AS (
    SELECT position, place, 1 AS scope FROM wanted JOIN on_list USING (phrase, list)
    UNION ALL SELECT position, place, 2 FROM wanted JOIN anywhere USING (phrase)
), ranked AS (
    SELECT position, place, min(scope) = 1 AS same_list,
        row_number() OVER (PARTITION BY position ORDER BY min(scope), place) AS rank
    FROM found GROUP BY position, place
)
SELECT position, rank, task, verb, same_list FROM ranked JOIN candidates USING (place)
WHERE rank <= $limit
"""


def find_superstrings(store: Store, limit: int, require_verb: bool) -> None:
    """Add `superstrings` for the to-dos in `wanted`: those on the same list first, then the most frequent."""
    store.run(_INDEX, require_verb=require_verb)
    store.run(_CONTAINED)
    store.run(_BEST, limit=limit)
