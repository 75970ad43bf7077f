"""How sure it is that two to-dos are one task, from how their wordings differ and what an encoder sees."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from todolite.todos.duplicates.reading import Reading

# In log-odds.
SAME_WORDS = 4.0
SLIPS = {"accent": 0.3, "plural": 0.5, "typo": 1.5}  # which change a vector, but not the task
# The less alike the two vectors are, the more these count.
DOUBTS = {
    "order": 1.0,
    "list_words": 1.0,
    "inflection": 1.0,
    "synonym": 1.0,
    "other_verb": 0.5,
    "no_verb": 0.5,
}
PER_COSINE = 4.0
OTHER_LIST, UNLIKELY_VERB = 4.5, 4.5
LIKELY_ACTION = 0.1
# A rewording's confidence is at most this, times its cosine to a power that grows with each doubt.
MAX_REWORDED = 0.45
POWERS = {"reworded": 0.5, "other_list": 1.0, "more_detail": 2.5, "other_words": 5.0, "one_more": 5.0}


class Seen(NamedTuple):
    """What an encoder makes of a to-do."""

    meaning: np.ndarray  # of unit length
    actions: Mapping[str, float]  # empty if it has no such facet


def confidence(kinds: set[str], todos: tuple[Reading, Reading], seen: tuple[Seen, Seen]) -> float:
    cosine = float(seen[0].meaning @ seen[1].meaning)
    if "reworded" in kinds:
        return MAX_REWORDED * max(0.0, min(cosine, 1.0)) ** sum(POWERS[kind] for kind in kinds)
    doubt = sum(SLIPS.get(kind, 0) + DOUBTS.get(kind, 0) for kind in kinds)
    if not kinds.isdisjoint(DOUBTS):
        doubt += PER_COSINE * (1 - cosine)
    if "no_verb" in kinds:
        bare = bool(todos[0].verb or (todos[0].actions and not todos[1].verb))
        doubt += UNLIKELY_VERB * (not _implies(todos[bare], seen[bare], todos[not bare].actions))
    doubt += OTHER_LIST * ("other_list" in kinds)
    return 1 / (1 + math.exp(doubt - SAME_WORDS))


def _implies(todo: Reading, seen: Seen, actions: set[str]) -> bool:
    """Whether a to-do with no verb may be for one of these actions."""
    if todo.actions or not seen.actions:
        return bool(actions)
    return sum(seen.actions[name] for name in actions) >= LIKELY_ACTION
