"""Choose the label browser's to-dos, and read the labels of those alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from todolite.core.grouping import grouped
from todolite.labels.precedence import Precedence
from todolite.report.page.limits import MAX_LABELS, MAX_TODOS, MAX_WORDS
from todolite.store import Store

RELATIONS = {"xNeed": "need", "xIntent": "intent"}
EARLY_EXAMPLES = 2000  # so that a large corpus does not crowd out all the examples from outside it

_OUTSIDE = """
CREATE OR REPLACE TABLE outside AS
SELECT DISTINCT description, list FROM (
    SELECT description, list FROM facets UNION ALL SELECT description, list FROM lists
) ANTI JOIN todos USING (description, list)
"""
_DRAW = "md5(description || chr(10) || list)"
_DRAWN = f"""
CREATE OR REPLACE TABLE drawn AS
SELECT description, list, in_corpus, {_DRAW} AS draw, CASE
    WHEN (description, list) IN (SELECT (description, list) FROM judged WHERE list IS NOT NULL) THEN 0
    WHEN description IN (SELECT description FROM judged WHERE list IS NULL) THEN 1
    WHEN is_early THEN 2 ELSE 3
END AS turn
FROM (
    SELECT description, list, true AS in_corpus, true AS is_early FROM todos
    UNION ALL SELECT description, list, false, row_number() OVER (ORDER BY {_DRAW}) <= {EARLY_EXAMPLES}
    FROM outside
) ORDER BY turn, draw, description, list LIMIT {MAX_TODOS}
"""
_TODOS = """
SELECT description, list, in_corpus, draw, description IN (SELECT description FROM held_out),
    description IN (SELECT description FROM dataset WHERE split = 'validation')
FROM drawn ORDER BY turn, draw, description, list
"""
_OF_TODO = "SEMI JOIN drawn USING (description, list)"
_OF_DESCRIPTION = "SEMI JOIN drawn ON text = description"
_OF_COMPLETION = f"WHERE text IN (SELECT completion FROM completions {_OF_TODO})"


class Label(NamedTuple):
    stage: str
    source: str
    kind: str
    text: str
    trains: bool
    completions: tuple[int, ...] | None = None  # the positions of those that it was inferred from
    note: str | None = None
    confidence: float | None = None


@dataclass(frozen=True)
class Todo:
    description: str
    list_name: str
    in_corpus: bool
    draw: str  # sorts the to-dos at random
    use: str  # train, validation, held_out, or partly if it is not in the data set
    tags: list[list[str]] | None  # tokens, and their tags before and after correction
    labels: list[Label]


class Sample:
    """Corrected to-dos come first, and the others in a fixed random order, so any start is a fair sample."""

    def __init__(self, store: Store, facets: Sequence[str]) -> None:
        def by(width: int, query: str) -> dict[Any, list[Any]]:
            return grouped((row[:width], row[width:]) for row in store.rows(f"{query} ORDER BY ALL"))

        store.run(_OUTSIDE)
        store.run(_DRAWN)
        self.outside = store.count("outside")
        self._todos, self._facet_names = store.run(_TODOS), facets
        self._precedence = Precedence(store)
        todo = "SELECT description, list"
        self._examples = by(2, f"{todo}, split, completions, needs, intents FROM dataset {_OF_TODO}")
        self._completions = by(
            2, f"{todo}, rank, completion, source, confidence, evidence FROM completions {_OF_TODO}"
        )
        self._lists = by(2, f"{todo}, source, count(*) FROM lists {_OF_TODO} GROUP BY ALL")
        self._topics = by(1, f"SELECT text, source FROM topics {_OF_DESCRIPTION}")
        self._parses = by(
            1, f"SELECT text, source, verb, tokens, tags_before, tags FROM parsed {_OF_DESCRIPTION}"
        )
        self._answers = by(
            1, f"SELECT text, rank, relation, generation, source FROM commonsense {_OF_COMPLETION}"
        )
        self._frames = by(1, f"SELECT text, frame, target, source FROM frames {_OF_COMPLETION}")
        chunks = store.tables(f"FROM facets {_OF_TODO} ORDER BY description, list, source")
        rows = (row for chunk in chunks for row in chunk.to_pylist())
        self._facets = grouped(((row["description"], row["list"]), row) for row in rows)

    def __iter__(self) -> Iterator[Todo]:
        for description, list_name, in_corpus, draw, is_held_out, validates in self._todos:
            key = description, list_name
            [(split, *used), *_] = self._examples.get(key, [(None, (), (), ())])
            trained = dict(zip(("completion", "need", "intent"), used, strict=True))
            labels = [
                *self._facet_labels(key, bool(split), is_held_out or validates),
                *self._completion_labels(key, trained),
                *self._frame_labels(key, trained["completion"]),
                *self._other_labels(key),
            ]
            parses = self._parses.get((description,), []) if in_corpus else []
            labels += (Label("parse", source, "verb", verb or "", True) for source, verb, *_ in parses)
            tags = [each[:MAX_WORDS] for each in parses[0][2:]] if parses else None
            use = "held_out" if is_held_out else split or "partly"
            yield Todo(description, list_name, in_corpus, draw, use, tags, _distinct(labels))

    def _facet_labels(self, key: tuple[str, str], in_dataset: bool, is_barred: bool) -> Iterator[Label]:
        rows = self._facets.get(key, [])
        is_barred |= any(row.get("held_out") for row in rows)
        trains = in_dataset or (not is_barred and any(row["source"] != "verb" for row in rows))
        for facet in self._facet_names:
            for row in rows:
                of = (0,) if row["source"] == "verb" else None
                yield from (
                    Label("facets", row["source"], facet, each, trains, of) for each in row[facet] or []
                )

    def _completion_labels(self, key: tuple[str, str], trained: dict[str, Sequence[str]]) -> Iterator[Label]:
        for at, (_, text, source, confidence, evidence) in enumerate(self._completions.get(key, [])):
            trains = text in trained["completion"]
            yield Label("completions", source, "completion", text, trains, None, evidence, confidence)
            for _, relation, answer, teacher in self._answers.get((text,), []):
                kind = RELATIONS[relation]
                yield Label("commonsense", teacher, kind, answer, answer in trained[kind], (at,))

    def _frame_labels(self, key: tuple[str, str], completions: Sequence[str]) -> Iterator[Label]:
        """The data set holds their elements and not their names, so its rule is applied again here."""
        frames = [
            ("frame", frame, rank, source if text in completions else None, at, text, source, target)
            for at, (rank, text, *_) in enumerate(self._completions.get(key, []))
            for frame, target, source in self._frames.get((text,), [])
        ]
        taken = self._precedence.taken(*key, frames)
        for (_, frame, *_, at, text, source, target), is_taken in zip(frames, taken, strict=True):
            note = f"from “{target}”" if target else None
            yield Label("frames", source, "frame", frame, is_taken and text in completions, (at,), note)

    def _other_labels(self, key: tuple[str, str]) -> Iterator[Label]:
        for source, owners in self._lists.get(key, []):
            note = f"{owners:,} owners" if owners > 1 else None
            yield Label("lists", source, "list", key[1], True, note=note)
        for (source,) in self._topics.get(key[:1], []):
            yield Label("topics", source, "topic", "has a topic", True)


def _distinct(labels: list[Label]) -> list[Label]:
    """Several completions often give the same need or frame."""
    same = grouped((label[:4], label) for label in labels).values()
    merged = (
        max(own, key=lambda label: label.trains)._replace(
            completions=tuple(sorted({at for label in own for at in label.completions or ()})) or None
        )
        for own in same
    )
    kinds = grouped(((label.stage, label.kind), label) for label in merged)
    return [label for own in kinds.values() for label in own[:MAX_LABELS]]
