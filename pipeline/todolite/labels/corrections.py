"""A reader's verdicts on labels, and the labels that they wrote in their place."""

from collections.abc import Callable, Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.facets.vocabulary import as_name, value_key
from todolite.core.grouping import grouped
from todolite.core.messages import logger
from todolite.core.normalise import normalise
from todolite.corpus.ingest import as_ingested
from todolite.output.spreadsheet import unescaped
from todolite.readers.tables.rows import Row, read_rows
from todolite.store import Store

SOURCE = "correction"
TEXT_KINDS = ("completion", "need", "intent")
JUDGED_SCHEMA = pa.schema(
    {
        "file": pa.string(),
        "row": pa.int64(),
        **dict.fromkeys(
            ["description", "list", "kind", "label", "verdict", "correction", "source"], pa.string()
        ),
        "matched": pa.bool_(),
    }
)
MAX_WARNINGS = 10
MAX_CELL = 1200  # a completion can hold the longest description and the longest list name
_KINDS = {"prerequisite": "need", "goal": "intent"}  # as the docs call them

Label = dict[str, Any]  # a row of a label table

log = logger(__name__)


class Correction(NamedTuple):
    file: str
    row: int
    description: str
    list: str | None  # None is every list
    kind: str
    label: str
    verdict: str
    correction: str

    def fault(self, message: str) -> Exception:
        return Row(self.file, self.row, {}).fault(message)


def read_corrections(files: Sequence[str]) -> list[Correction]:
    """In order of file name and row, which the report's download keeps, since the last verdict stands."""
    columns = ["description", "kind"], ["list", "label", "verdict", "correction"]
    rows = read_rows(sorted(set(files)), *columns, one_of=["verdict", "correction"], longest=MAX_CELL)
    return [each for row in rows if (each := _correction(row))]


def _correction(row: Row) -> Correction | None:
    cells = {name: unescaped(cell) for name, cell in row.cells.items()}
    description, name = as_ingested(cells["description"], cells["list"])
    kind, verdict = as_name(cells["kind"]), normalise(cells["verdict"])
    label, correction = (as_ingested(cells[column], None)[0] for column in ("label", "correction"))
    if verdict not in ("", "right", "wrong"):
        raise row.fault(f"the verdict is {cells['verdict']!r}. Write right or wrong, or leave it empty.")
    if not verdict and not correction:
        return None  # a row of a sample that has not been judged yet
    if not description or not kind:
        raise row.fault("it needs a description and a kind. Fill them in, or delete the row.")
    if not label and not correction:
        raise row.fault("a verdict needs the label that it judges. Copy that from the report or `explain`.")
    if verdict == "right" and correction and label not in ("", correction):
        raise row.fault("the label is marked right, and corrected too. Keep one of the two.")
    verdict = "" if not label else verdict or ("right" if label == correction else "wrong")
    todo = description, name if cells["list"] else None
    return Correction(row.file, row.number, *todo, _KINDS.get(kind, kind), label, verdict, correction)


def of_kinds(corrections: Sequence[Correction], *kinds: str) -> list[Correction]:
    return [each for each in corrections if each.kind in kinds]


def of_choices(corrections: Sequence[Correction], choices: Mapping[str, Collection[str]]) -> list[Correction]:
    """Those of kinds that have fixed values, with each value spelt as in `choices`."""
    spelt = {kind: {value_key(value): value for value in values} for kind, values in choices.items()}

    def value(each: Correction, text: str) -> str:
        if (known := spelt[each.kind].get(value_key(text))) or not text:
            return known or ""
        close = get_close_matches(text, list(choices[each.kind]), n=5, cutoff=0)
        raise each.fault(f"{text!r} is no value of {each.kind}. Write one such as {', '.join(close)}.")

    return [
        each._replace(label=value(each, each.label), correction=value(each, each.correction))
        for each in corrections
        if each.kind in choices
    ]


class Review:
    """One stage's corrections, and what became of each."""

    def __init__(self, corrections: Sequence[Correction] = ()) -> None:
        self._corrections = corrections
        self._by_description = grouped((each.description, each) for each in corrections)
        self._sources: dict[tuple[str, int], str | None] = {}  # of the rows that matched

    def about(self, description: str, list_name: str) -> list[Correction]:
        return [each for each in self._by_description.get(description, ()) if each.list in (None, list_name)]

    def by_todo(self, store: Store, table: str) -> dict[tuple[str, str], list[Correction]]:
        """For the to-dos of one of the store's tables."""
        todos = store.run(f"SELECT DISTINCT description, list FROM {self._among(store, table)} ORDER BY ALL")
        return {todo: own for todo in todos if (own := self.about(*todo))}

    def by_completion(self, store: Store) -> dict[str, list[Correction]]:
        """A verdict holds for each of a to-do's completions, and a correction goes to the best."""
        query = f"SELECT description, list, completion, rank FROM {self._among(store, 'completions')}"
        return grouped(
            (text, each if rank == 1 else each._replace(correction=""))
            for description, name, text, rank in store.run(f"{query} ORDER BY ALL")
            for each in self.about(description, name)
        )

    def revise(
        self,
        corrections: Sequence[Correction],
        labels: Sequence[Label],
        column: str,
        corrected: Callable[[str], Label],
        dropped: Drops,
        context: str,
    ) -> list[Label]:
        """Labels of one kind, without the wrong ones. Corrections come first, and beat all but the right."""
        verdicts, written = dict[str, str](), dict[str, Label]()
        for each in sorted(corrections, key=lambda each: each[:2]):  # the last verdict on a label stands
            source = next((label["source"] for label in labels if label[column] == each.label), None)
            if source or each.correction or each.label in written:
                self._sources[each.file, each.row] = source or self._sources.get((each.file, each.row))
            verdicts[each.label] = each.verdict
            if each.verdict == "wrong":
                written.pop(each.label, None)
            written |= {each.correction: corrected(each.correction)} if each.correction else {}
        kept = list(written.values())
        for label in (each for each in labels if each[column] not in written):
            if (verdict := verdicts.get(label[column])) == "wrong" or (written and verdict != "right"):
                dropped.note("judged_wrong" if verdict == "wrong" else "corrected", label[column], context)
            else:
                kept.append(label)
        return kept

    def judged(self) -> pa.Table:
        """The outcomes, with a warning for each row that matched nothing."""
        unmatched = [each for each in self._corrections if (each.file, each.row) not in self._sources]
        for each in unmatched[:MAX_WARNINGS]:
            log.warning(
                "Warning: %s, row %d matches no %s of a to-do in the corpus. See `todolite explain`.",
                *(each.file, each.row, each.kind),
            )
        if len(unmatched) > MAX_WARNINGS:
            log.warning("Warning: %d rows in all match nothing. The report lists them.", len(unmatched))
        return self.outcomes()

    def outcomes(self) -> pa.Table:
        """Every row, with the source of the label that it judged."""
        rows = [
            each._asdict() | {"source": self._sources.get(each[:2]), "matched": each[:2] in self._sources}
            for each in self._corrections
        ]
        return pa.Table.from_pylist(rows, JUDGED_SCHEMA)

    def _among(self, store: Store, table: str) -> str:
        store.add(corrected=pa.table({"description": pa.array(self._by_description, pa.string())}))
        return f"{table} SEMI JOIN corrected USING (description)"
