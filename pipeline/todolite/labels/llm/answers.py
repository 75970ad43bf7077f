"""Which of the language model's answers are labels. A server may ignore the schema, so nothing is assumed."""

import json
from collections.abc import Sequence

from todolite.core.facets.vocabulary import facet_values
from todolite.core.verbs import is_known_verb
from todolite.corpus.ingest import as_ingested
from todolite.labels.commonsense.filters import FILLER, NO_ANSWER, ideas

MAX_ADDED_WORDS, MAX_ADDED_CHARACTERS = 12, 120


class InvalidAnswer(Exception):
    """Its argument is the reason under which the answer is dropped."""


def read_answer(answer: str, kinds: Sequence[str]) -> dict[str, str]:
    """Each kind's label, normalised as a to-do is."""
    try:
        found = json.loads(answer)
        json.dumps(found, ensure_ascii=False).encode()  # half of a surrogate pair cannot be stored
    except (ValueError, RecursionError) as error:
        raise InvalidAnswer("invalid_json") from error
    if not isinstance(found, dict) or not all(isinstance(found.get(kind), str) for kind in kinds):
        raise InvalidAnswer("wrong_shape")
    return {kind: as_ingested(found[kind], None)[0].rstrip(". ") for kind in kinds}


def label_fault(kind: str, label: str, description: str) -> str | None:
    if kind in facet_values():
        return None if label in facet_values()[kind] else "invalid_label"
    words, own = label.split(), description.split()
    is_long = len(words) > len(own) + MAX_ADDED_WORDS or len(label) > len(description) + MAX_ADDED_CHARACTERS
    if is_long or not ideas(label) or label in NO_ANSWER:
        return "invalid_label"
    if kind != "completion":
        return "echo" if ideas(label) <= ideas(description) else None
    if 2 * len(ideas(description) & ideas(label)) < len(ideas(description)):
        return "not_about_the_to_do"
    is_added = words[0].isalpha() and words[0] not in {*own, *FILLER, "i"}
    return None if is_added or is_known_verb(words[0]) else "invalid_label"
