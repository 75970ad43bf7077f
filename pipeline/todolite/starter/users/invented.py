"""Invented users, with their duplicates and their searches. Model-written and model-labelled."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

from todolite.core.catch_alls import CATCH_ALLS
from todolite.core.normalise import normalise, normalise_list

FOLDS = 5

Todo = tuple[str, str]  # a description and its list


class Query(NamedTuple):
    kind: str
    text: str
    relevant: set[int]


class User(NamedTuple):
    """To-dos are named by their positions."""

    descriptions: list[str]
    lists: list[str]
    duplicates: set[tuple[int, int]]  # the earlier one first
    queries: list[Query]


def read_users(files: Iterable[Path]) -> list[User]:
    return list(map(_read_user, files))


def todos_of(users: list[User]) -> list[Todo]:
    return [todo for user in users for todo in zip(user.descriptions, user.lists, strict=True)]


def filing_trials(user: User) -> Iterator[tuple[list[Todo], list[Todo]]]:
    """The to-dos that are on a list already, and new ones to put on those lists. Each is new once."""
    repeats = {later for _, later in user.duplicates}
    todos = [todo for row, todo in enumerate(todos_of([user])) if row not in repeats]
    todos = [todo for todo in todos if todo[1] not in CATCH_ALLS]
    for fold in range(FOLDS):
        known = [todo for at, todo in enumerate(todos) if at % FOLDS != fold]
        names = {name for _, name in known}
        yield known, [todo for todo in todos[fold::FOLDS] if todo[1] in names]


@cache
def _read_user(file: Path) -> User:
    user = YAML(typ="safe").load(file)
    row = {key: at for at, key in enumerate(user["todos"])}
    return User(
        [normalise(description) for description, _ in user["todos"].values()],
        [normalise_list(name) for _, name in user["todos"].values()],
        {pair for same in user["duplicates"] for pair in combinations(sorted(row[key] for key in same), 2)},
        [
            Query(kind, normalise(text), {row[key] for key in relevant})
            for kind, queries in user["queries"].items()
            for text, relevant in queries.items()
        ],
    )
