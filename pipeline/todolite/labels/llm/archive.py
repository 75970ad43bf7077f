"""Keep the answers that were paid for: a line of JSON for each, with its to-do and its request's hash."""

import json
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from threading import Lock
from typing import Any

from todolite.core.atomic import replacing
from todolite.core.memo import Memo

Todo = tuple[str, str]


class Archive:
    def __init__(self, file: Path, older: Path | None = None) -> None:
        """`older` is the cache in which earlier releases kept answers. Each is taken over when asked for."""
        self._file, self._older, self._lock = file, older, Lock()
        self._answers = {entry["request"]: entry["answer"] for entry in self._entries()}

    def answer(self, todo: Todo, request: str, ask: Callable[[], str]) -> str:
        """Return the kept answer to `request`, or else `ask` for it and keep it."""
        if request not in self._answers:
            if self._older and self._older.exists():
                text = json.loads(
                    *Memo(self._older).look_up([request], lambda _: [json.dumps(ask()).encode()])
                )
            else:
                text = ask()
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._lock, self._file.open("a", encoding="utf-8") as file:
                file.write(_line({"to_do": todo, "request": request, "answer": text}))
            self._answers[request] = text
        return self._answers[request]

    def keep_only(self, todos: Collection[Todo]) -> None:
        kept = [entry for entry in self._entries() if tuple(entry["to_do"]) in todos]
        with replacing(self._file) as draft:
            draft.write_text("".join(map(_line, kept)), encoding="utf-8")

    def _entries(self) -> Iterator[dict[str, Any]]:
        for line in self._file.read_bytes().splitlines() if self._file.exists() else ():
            try:
                yield json.loads(line)
            except ValueError:  # it is blank, or a full disk cut it short
                continue


def _line(entry: dict[str, Any]) -> str:
    return "\n" + json.dumps(entry)  # the break comes first, so that a cut line spoils no other
