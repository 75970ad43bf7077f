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
    kind = _KINDS.get(kind, kind)
    if kind in TEXT_KINDS and correction and not any(map(str.isalpha, correction)):
        raise row.fault(
            f"the correction {correction!r} has no letters. Write the right {kind}, or empty the cell."
        )
    verdict = "" if not label else verdict or ("right" if label == correction else "wrong")
    todo = description, name if cells["list"] else None
    return Correction(row.file, row.number, *todo, kind, label, verdict, correction)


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
        text: str,
        list_name: str = "",
    ) -> list[Label]:
        """Apply the corrections to the labels of one kind that a to-do or a completion has.

        A correction takes the place of the label that it names. One that names none comes first, and
        replaces every label that is not marked right.
        """
        sources = {label[column]: label["source"] for label in reversed(labels)}
        verdicts, written = dict[str, str](), list[tuple[str, str]]()  # each a label and its correction
        for each in sorted(corrections, key=lambda each: each[:2]):  # the last verdict on a label stands
            if each.label in sources or each.correction or any(new == each.label for _, new in written):
                self._sources[each[:2]] = sources.get(each.label) or self._sources.get(each[:2])
            verdicts[each.label] = each.verdict
            if each.verdict == "wrong":
                written = [(old, new) for old, new in written if new != each.label]
            if each.correction:
                written.append((each.label, each.correction))
        kept = [corrected(new) for old, new in written if old not in sources]
        for label in labels:
            kept += (own := [corrected(new) for old, new in written if label[column] in (old, new)])
            verdict = verdicts.get(label[column])
            if any(each[column] == label[column] for each in own):
                continue
            if verdict == "wrong" or (verdict != "right" and any(not old for old, _ in written)):
                dropped.note("judged_wrong" if verdict else "corrected", text, list_name, label[column])
            else:
                kept.append(label)
        return [label for at, label in enumerate(kept) if label not in kept[:at]]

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
