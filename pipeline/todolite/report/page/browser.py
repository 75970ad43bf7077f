"""The label browser's data: as many to-dos as fit in a number of bytes. browser.js reads it."""

import json
import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from todolite.output.terminal import shorten
from todolite.report.page.results import Results, todo_keys

MAX_TODOS = 30_000
MAX_CHARACTERS = 200
MAX_LABELS = 10  # completions of a to-do; needs, intents and frames of a completion
MAX_WORDS = 40  # tokens of a to-do; core and non-core elements of a frame
Row = dict[str, Any]


def browser_json(results: Results, filters: Sequence[tuple[str, np.ndarray]], budget: int) -> tuple[str, int]:
    """JSON of at most `budget` bytes that is safe in a script element, and how many to-dos it holds.

    Each of `filters` is a name and a flag per to-do. To-dos are taken in a fixed random
    order until one does not fit, so that a part of the corpus is a fair sample of it.
    """
    drawn = random.Random(0).sample(range(len(results.todos)), min(len(results.todos), MAX_TODOS))
    names = [name for name, _ in filters]
    frames = _FramePool()
    kept: dict[int, str] = {}
    room, frames_used = budget - len(_document(names, [], []).encode()), 0
    for index, record in zip(drawn, _records(results, drawn, frames), strict=True):
        record["filters"] = [at for at, (_, flags) in enumerate(filters) if flags[index]]
        text = _json(record)
        room -= sum(len(each.encode()) + 1 for each in (text, *frames.texts[frames_used:]))
        if room < 0:
            break
        kept[index], frames_used = text, len(frames.texts)
    return _document(names, frames.texts[:frames_used], [kept[index] for index in sorted(kept)]), len(kept)


class _FramePool:
    """Frames are long and repeat, so each is stored once and records give its position."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._positions: dict[tuple[Any, ...], int] = {}

    def position(self, frame: Row, weights: dict[str, float]) -> int:
        core, noncore = (tuple(frame[kind][:MAX_WORDS]) for kind in ("core_elements", "noncore_elements"))
        key = (frame["frame"], frame["source"], core, noncore)
        if key not in self._positions:
            self._positions[key] = len(self.texts)
            weighted = [(name, weights.get(name)) for name in noncore]
            self.texts.append(_json([frame["frame"], frame["source"], core, weighted]))
        return self._positions[key]


def _records(results: Results, drawn: list[int], pool: _FramePool) -> Iterator[Row]:
    todos = results.todos.take(pa.array(drawn, pa.int64()))
    keys = todo_keys(todos)
    chosen = results.completions.filter(pc.is_in(todo_keys(results.completions), keys)).sort_by("rank")
    examples = results.dataset.filter(pc.is_in(todo_keys(results.dataset), keys))
    splits = dict(zip(todo_keys(examples).to_pylist(), examples["split"].to_pylist(), strict=True))
    completions = _grouped(chosen, "description", "list")
    parses = _grouped(_about(results.parsed, todos["description"]), "text")
    generated = results.commonsense.select(["text", "relation", "generation", "rank"])
    generations = _grouped(_about(generated, chosen["completion"]).sort_by("rank"), "text", "relation")
    frames = _grouped(_about(results.frames, chosen["completion"]), "text")
    elements = results.frame_elements
    weights = dict(zip(elements["element"].to_pylist(), elements["weight"].to_pylist(), strict=True))

    def completion(row: Row) -> list[Any]:
        text = row["completion"]
        needs, intents = (
            [each["generation"] for each in generations[text, relation]] for relation in ("xNeed", "xIntent")
        )
        evoked = [[each["target"], pool.position(each, weights)] for each in frames[text,]]
        return [text, row["source"], row["confidence"], row["evidence"], needs, intents, evoked]

    for key, todo in zip(keys.to_pylist(), todos.to_pylist(), strict=True):
        description, list_name = todo["description"], todo["list"]
        yield {
            "text": description,
            "list": list_name,
            "split": splits.get(key),
            "parse": next(map(_parse, parses[description,]), None),
            "completions": [completion(row) for row in completions[description, list_name]],
        }


def _parse(row: Row) -> list[Any]:
    tokens, before, after = (row[name][:MAX_WORDS] for name in ("tokens", "tags_before", "tags"))
    return [tokens, before, None if after == before else after, row["source"], row["verb"]]


def _about(labels: pa.Table, texts: pa.ChunkedArray) -> pa.Table:
    return labels.filter(pc.is_in(labels["text"], texts))


def _grouped(table: pa.Table, *columns: str) -> dict[tuple[str, ...], list[Row]]:
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for batch in table.to_batches(8192):
        for row in batch.to_pylist():
            if len(group := groups[tuple(row[name] for name in columns)]) < MAX_LABELS:
                group.append(row)
    return groups


def _document(filters: list[str], frames: list[str], todos: list[str]) -> str:
    return f'{{"filters":{_json(filters)},"frames":[{",".join(frames)}],"todos":[{",".join(todos)}]}}'


def _json(value: object) -> str:
    # Only "<" can end a script element or open a comment in it.
    return json.dumps(_compact(value), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _compact(value: object) -> object:
    if isinstance(value, str):
        return shorten(value, MAX_CHARACTERS)
    if isinstance(value, list | tuple):
        return [_compact(each) for each in value]
    if isinstance(value, dict):
        return {key: _compact(each) for key, each in value.items()}
    if isinstance(value, float):
        return round(value, 2) if math.isfinite(value) else None
    return value
