"""Other ways to write a to-do, so that the encoder learns to read list names and to do without them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from todolite.core.facets.vocabulary import actions
from todolite.core.normalise import DEFAULT_LIST
from todolite.params import TrainParams


def reword(todo: Mapping[str, Any], params: TrainParams, random: np.random.Generator) -> tuple[str, str]:
    """A description and a list name: "pay rent" may become "rent" on "bills", or move to the inbox."""
    if todo.get("action") and random.random() < params.verb_to_list:
        names = actions()[todo["action"][0]].lists
        return todo["topic"], names[random.integers(len(names))]
    return todo["description"], DEFAULT_LIST if random.random() < params.list_dropout else todo["list"]
