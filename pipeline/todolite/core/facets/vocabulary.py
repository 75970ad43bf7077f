"""The values that each facet can take, and the words that name each action."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML


class Action(NamedTuple):
    verbs: list[str]
    loose: list[str]
    lists: list[str]


@cache
def facet_values() -> dict[str, list[str]]:
    return {facet: list(values) for facet, values in _load("facets.yaml").items()}


@cache
def actions() -> dict[str, Action]:
    return {
        name: Action(*(words[kind].split(", ") if kind in words else [] for kind in Action._fields))
        for name, words in _load("actions.yaml").items()
    }


def _load(name: str) -> Any:
    return YAML(typ="safe").load(Path(__file__).with_name(name))
