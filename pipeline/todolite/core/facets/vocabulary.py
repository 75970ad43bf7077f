"""The values that each facet can take, and the words that name each action."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from todolite.core.bundled import yaml_beside
from todolite.core.normalise import normalise


class Action(NamedTuple):
    verbs: list[str]
    loose: list[str]
    lists: list[str]


@cache
def facet_values() -> dict[str, list[str]]:
    return {facet: list(values) for facet, values in yaml_beside(__file__, "facets.yaml").items()}


@cache
def actions() -> dict[str, Action]:
    return {
        name: Action(*(words[kind].split(", ") if kind in words else [] for kind in Action._fields))
        for name, words in yaml_beside(__file__, "actions.yaml").items()
    }


def facet_names(columns: Iterable[str]) -> list[str]:
    """The facets among the columns of the facets' table: ours, and then the user's own."""
    return [name for name in columns if name not in ("description", "list", "source", "topic", "held_out")]


def own_facets(facets: Iterable[str]) -> list[str]:
    return [name for name in facets if name not in facet_values()]


def as_name(text: str) -> str:
    """A user's "Product area" is product_area."""
    return "_".join(re.findall(r"[^\W_]+", normalise(text)))


def value_key(value: str) -> str:
    """A user's "Working hours" is working_hours, but "C#" is not "C++"."""
    return re.sub(r"[\s_-]+", "_", normalise(value))
