"""The user's labelled tables: more examples of our facets, and facets of their own."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from todolite.core.errors import TodoliteError
from todolite.core.facets.vocabulary import as_name, facet_values, own_facets, value_key
from todolite.core.hashing import text_hash
from todolite.core.messages import logger
from todolite.corpus.ingest import MAX_CHARACTERS, as_ingested
from todolite.params import FacetParams
from todolite.readers.tables.rows import Row, read_labelled

MIN_EXAMPLES, MIN_OF_A_VALUE, MAX_VALUES = 20, 3, 100
# The columns and the kinds of label that a facet would meet.
_TAKEN = {"description", "list", "source", "topic", "split", "specified", "weight", "confidences", "block"}
_TAKEN |= {"completions", "needs", "intents", "core_elements", "noncore_elements", "in_corpus", "row_id"}
_TAKEN |= {
    "completion",
    "need",
    "prerequisite",
    "intent",
    "goal",
    "frame",
    "meaning",
    "held_out",
    "is_example",
}
_NO_VALUE = re.compile(r"#(n/a|[a-z/0]+[!?])|nan", re.IGNORECASE)  # what a formula or a data frame leaves

Todo = tuple[str, str]

log = logger(__name__)


class OwnTables(NamedTuple):
    values: dict[str, list[str]]  # of every facet, ours first
    examples: dict[Todo, dict[str, list[str]]]
    held_out: dict[Todo, dict[str, list[str]]]  # the labels that score the user's own facets

    def labels(self, facet: str) -> dict[Todo, list[str]]:
        """Held out or not."""
        rows = (*self.examples.items(), *self.held_out.items())
        return {todo: own[facet] for todo, own in rows if facet in own}


def read_own_tables(params: FacetParams, named: Sequence[str | None] = (None, None, None)) -> OwnTables:
    """Read `facets.tables`. `named` are the corpus's columns, so that an example meets its to-do."""
    spelt = {facet: {value: value for value in values} for facet, values in facet_values().items()}
    labels: dict[Todo, dict[str, list[str]]] = {}
    files: dict[str, str] = {}
    for table in params.tables:
        for column in table.labels:
            if not (facet := as_name(column)) or facet in _TAKEN or facet.endswith("_confidence"):
                raise TodoliteError(f"{table.file}: a facet cannot be called {column!r}. Rename that column.")
            spelt.setdefault(facet, {})
            files[facet] = table.file
        for description, name, row in read_labelled(table.file, table.labels, "facets.tables", named):
            todo = as_ingested(description, name)
            for column, cell in row.cells.items():
                if values := _values(facet := as_name(column), cell, spelt[facet], row):
                    if not todo[0] or max(map(len, todo)) > MAX_CHARACTERS:
                        raise row.fault(
                            f"a labelled to-do needs 1 to {MAX_CHARACTERS} characters. Correct it."
                        )
                    own = labels.setdefault(todo, {})
                    own[facet] = list(dict.fromkeys([*own.get(facet, []), *values]))
    found = OwnTables({facet: list(values.values()) for facet, values in spelt.items()}, {}, {})
    for todo, own in sorted(labels.items()):
        is_scored = text_hash(f"facet {todo[0]}") % 1000 < 1000 * params.hold_out
        for facet, values in own.items():
            part = found.held_out if is_scored and facet not in facet_values() else found.examples
            part.setdefault(todo, {})[facet] = values
    for facet in own_facets(spelt):
        _check_size(facet, files[facet], found)
    return found


def warn_of_rare_values(tables: OwnTables) -> None:
    for facet in own_facets(tables.values):
        counts = Counter(value for values in tables.labels(facet).values() for value in values)
        if rare := [repr(value) for value, count in counts.items() if count < MIN_OF_A_VALUE]:
            message = "Warning: these values of %s have under %d examples, and may be slips: %s."
            log.warning(message, facet, MIN_OF_A_VALUE, ", ".join(rare))


def _values(facet: str, cell: str, spelt: dict[str, str], row: Row) -> list[str]:
    """The values between semicolons, each spelt as it first was."""
    values = []
    for text in filter(None, (" ".join(part.split()) for part in cell.split(";"))):
        if _NO_VALUE.fullmatch(text):
            raise row.fault(f"{facet} is {text!r}, which is no label. Write one, or empty the cell.")
        if facet in facet_values() and (key := value_key(text)) not in spelt:
            close = ", ".join(get_close_matches(key, spelt, n=5, cutoff=0))
            raise row.fault(f"{text!r} is no value of {facet}. Write one such as {close}.")
        values.append(spelt.setdefault(value_key(text), text))
        if len(spelt) > MAX_VALUES:
            raise row.fault(f"{facet} has over {MAX_VALUES} values. Merge some, or check the column.")
    return values


def _check_size(facet: str, file: str, found: OwnTables) -> None:
    counts = Counter(values[0] for values in found.labels(facet).values())
    trained = {own[facet][0] for own in found.examples.values() if facet in own}
    if counts.total() < MIN_EXAMPLES or sum(counts[value] >= MIN_OF_A_VALUE for value in trained) < 2:
        raise TodoliteError(
            f"{file}: {facet} needs {MIN_EXAMPLES} distinct labelled to-dos, and two values with "
            f"{MIN_OF_A_VALUE} each. Label more rows, or take it out of `facets.tables` in params.yaml."
        )
