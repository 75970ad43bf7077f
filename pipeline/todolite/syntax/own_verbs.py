"""The verbs that a user adds to the lexicon."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from todolite.core.facets.vocabulary import actions, as_name
from todolite.core.normalise import normalise
from todolite.readers.tables.rows import read_rows


class OwnVerb(NamedTuple):
    unless_before: frozenset[str]  # the words with which it starts a noun phrase; * is any
    action: str

    def opens_a_command(self, rest: Sequence[str]) -> bool:
        return self.unless_before.isdisjoint(["*", *rest[:1]])


def read_verbs(files: Sequence[str]) -> dict[str, OwnVerb]:
    found: dict[str, OwnVerb] = {}
    for row in read_rows(files, ["verb"], ["unless_before", "action"]):
        verb, following, action = map(normalise, row.cells.values())
        if not verb.isalpha():
            raise row.fault(f"{verb!r} is not one word. Give the verb's base form alone, such as triage.")
        if action and as_name(action) not in actions():
            raise row.fault(
                f"{action!r} is no action. Leave it empty, or write one of {', '.join(actions())}."
            )
        own = OwnVerb(frozenset(re.findall(r"[^\s;,]+", following)), as_name(action))
        if found.setdefault(verb, own) != own:
            raise row.fault(f"{verb!r} has another row already. Keep one.")
    return found


def own_actions(files: Sequence[str]) -> dict[str, str]:
    return {verb: each.action for verb, each in read_verbs(files).items() if each.action}
