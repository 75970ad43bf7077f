"""The scripts' data: the corrections, and as many to-dos as fit in a number of bytes. data.js reads it."""

import json
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from todolite.core.hashing import text_hash
from todolite.output.terminal import shorten
from todolite.report.page.corrections import correction_rows, facet_choices
from todolite.report.page.glossary import glossary
from todolite.report.page.limits import CORRECTIONS_SHARE, MAX_CHOICES, MAX_LABEL_CHARACTERS, MAX_WORDS
from todolite.report.page.results import Results
from todolite.report.page.sample import Label, Sample, Todo
from todolite.store import Store

SHORTEST_CORRECTION = 25  # bytes
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_ELEMENTS = "SELECT frame, first(core_elements), first(noncore_elements) FROM frames GROUP BY frame"


class Extent(NamedTuple):
    corpus: int = 0  # to-dos shown
    outside: int = 0  # examples shown that are not in the corpus
    all_outside: int = 0


def browser_json(results: Results, budget: int) -> tuple[str, Extent]:
    """JSON of at most `budget` bytes that is safe in a script element, and how many to-dos it holds."""
    facets, store = facet_choices(results), results.store
    head = {
        "facets": list(facets.items()),
        "frames": results.event_frames[:MAX_CHOICES],
        "glossary": {name: glossary()[name] for name in ("stages", "sources")},
    }
    corrections = _corrections(store, int(budget * CORRECTIONS_SHARE))
    edition = text_hash(corrections)  # by which a tab knows that it holds an earlier run's
    opening = f'{{"head":{_json(head)},"corrections":{corrections},"edition":"{edition:x}"'
    sample, pool = Sample(store, list(facets)), _Pool(_elements(store))
    kept: list[tuple[bool, str, str]] = []
    room, pooled = budget - len(_document(opening, [], []).encode()), 0
    for todo in sample:
        text = pool.record(todo)
        room -= sum(len(each.encode()) + 1 for each in (text, *pool.texts[pooled:]))
        if room < 0:
            break
        kept.append((not todo.in_corpus, todo.draw, text))
        pooled = len(pool.texts)
    outside = sum(is_outside for is_outside, *_ in kept)
    document = _document(opening, pool.texts[:pooled], [text for *_, text in sorted(kept)])
    return document, Extent(len(kept) - outside, outside, sample.outside)


class _Pool:
    """Labels and their parts repeat, so each is stored once and referred to by its position."""

    def __init__(self, elements: Mapping[str, Any]) -> None:
        self.texts: list[str] = []
        self._elements = elements
        self._positions: dict[str, int] = {}
        self._labels: dict[Label, int] = {}

    def record(self, todo: Todo) -> str:
        tags = [_cut(todo.tags[0]), *map(self._position, map(_cut, todo.tags[1:]))] if todo.tags else None
        where = self._position([todo.use, todo.in_corpus])
        labels = list(map(self._label, todo.labels))
        return _json([_cut(todo.description), self._position(_cut(todo.list_name)), where, tags, labels])

    def _label(self, label: Label) -> int:
        if label not in self._labels:
            origin = self._position(_cut([label.stage, label.source, label.kind, label.trains]))
            elements = self._elements.get(label.text) if label.stage == "frames" else None
            details = [label.completions, label.note, label.confidence, elements]
            while details and details[-1] is None:
                details.pop()
            parts = [origin, _cut(label.text), *(self._position(_cut(each)) for each in details)]
            self._labels[label] = self._position(parts)
        return self._labels[label]

    def _position(self, value: object) -> int:
        text = _json(value)
        if text not in self._positions:
            self._positions[text] = len(self.texts)
            self.texts.append(text)
        return self._positions[text]


def _elements(store: Store) -> dict[str, Any]:
    weights = dict(store.run("SELECT element, weight FROM frame_elements"))
    return {
        frame: [core[:MAX_WORDS], [[name, weights.get(name)] for name in noncore[:MAX_WORDS]]]
        for frame, core, noncore in store.run(_ELEMENTS)
    }


def _corrections(store: Store, budget: int) -> str:
    """All of them or none, since a download with only some must not replace the user's file."""
    text = _json(correction_rows(store, budget // SHORTEST_CORRECTION + 1))
    return text if len(text.encode()) <= budget else "null"


def _document(opening: str, pool: list[str], todos: list[str]) -> str:
    return f'{opening},"pool":[{",".join(pool)}],"todos":[{",".join(todos)}]}}'


def _json(value: object) -> str:
    # Only "<" can end a script element or open a comment in it.
    return _ENCODER.encode(value).replace("<", "\\u003c")


def _cut(value: object) -> object:
    if isinstance(value, str):
        return shorten(value, MAX_LABEL_CHARACTERS)
    if isinstance(value, list):
        return [_cut(each) for each in value]
    if isinstance(value, float):
        return round(value, 2) if math.isfinite(value) else None
    return value
