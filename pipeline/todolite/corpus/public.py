"""Readers for the public to-do data sets, and the fixed split of MS-LaTTE."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from todolite.core.errors import TodoliteError
from todolite.core.hashing import text_hash
from todolite.core.normalise import normalise, normalise_list
from todolite.params import Params
from todolite.resources.public_data import public_file


class LatteTask(NamedTuple):
    id: str
    description: str
    list_name: str
    part: str
    locations: list[str]
    place_votes: dict[str, int]
    time_votes: dict[str, int]


def latte_part(description: str) -> str:
    """Split 65/10/25 by description, so that no wording is in two parts."""
    bucket = text_hash(normalise(description)) % 100
    return "train" if bucket < 65 else "validation" if bucket < 75 else "test"


def read_latte(path: Path) -> list[LatteTask]:
    with published_text(path, "MS-LaTTE") as text:
        return [
            LatteTask(
                row["id"],
                normalise(row["description"]),
                normalise_list(row["list"]),
                latte_part(row["description"]),
                row["locations"],
                row["place_votes"],
                row["time_votes"],
            )
            for row in map(json.loads, text.splitlines())
        ]


def read_landes(path: Path) -> list[tuple[str, str]]:
    """Each to-do with its intent."""
    with published_text(path, "Landes") as text:
        rows = map(json.loads, text.splitlines())
        return [(normalise(row["instance"]["panon"]["text"]), row["class-label"]) for row in rows]


def read_complex_tasks(path: Path) -> list[tuple[str, list[str]]]:
    """Each task with its imperative steps."""
    with published_text(path, "complex-tasks") as text:
        return [(row["task"], [step["name"] for step in row["subtasks"]]) for row in json.loads(text)]


@contextmanager
def published_text(path: Path, name: str) -> Iterator[str]:
    try:
        if not (text := path.read_text(encoding="utf-8-sig").strip()):
            raise ValueError("the file is empty")
        yield text
    except (ValueError, KeyError, TypeError) as error:
        raise TodoliteError(
            f"{path} is not the {name} data set ({error}). "
            "Replace it, or change `data.folder` in params.yaml."
        ) from error


def benchmark_texts(params: Params) -> set[str]:
    """The descriptions that `ingest.hold_out` keeps out of training."""
    texts: set[str] = set()
    if "ms-latte" in params.ingest.hold_out:
        texts.update(task.description for task in latte_tasks(params) if task.part != "train")
    if "landes" in params.ingest.hold_out:
        texts.update(text for text, _ in read_landes(public_file("landes", params.data.folder)))
    return texts


def latte_tasks(params: Params) -> list[LatteTask]:
    return read_latte(public_file("ms-latte", params.data.folder))
