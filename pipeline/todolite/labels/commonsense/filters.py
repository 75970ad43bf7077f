"""Drop the answers that teach nothing, or that the teacher is unsure of."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from todolite.labels.commonsense.generator import Answer
from todolite.params import CommonsenseParams

NO_ANSWER = {"none", "to none", "nothing", "n/a", "na", "no", "to be none"}
# Words that carry no idea of their own: "to get the milk" says no more than "milk".
FILLER = {"to", "a", "an", "the", "some", "of", "for", "in", "on", "at", "with", "from", "and", "up", "out"}
FILLER |= {"be", "is", "have", "has", "had", "get", "got", "do", "go", "make"}
FILLER |= {"it", "them", "new", "s", "more"}
FILLER |= {"his", "her", "their", "my", "him", "he", "she", "they", "personx", "persony", "person", "x", "y"}
SAME_ANSWER = 0.6  # of two answers' ideas in common

Fault = tuple[str, str]  # why an answer was dropped, and the answer


def filter_answers(
    text: str, answers: Iterable[Answer], params: CommonsenseParams
) -> tuple[list[Answer], list[Fault]]:
    kept: list[Answer] = []
    dropped: list[Fault] = []
    for answer in answers:
        if reason := _fault(text, answer, kept, params):
            dropped.append((reason, answer.text))
        else:
            kept.append(answer)
    return kept, dropped


def _fault(text: str, answer: Answer, better: list[Answer], params: CommonsenseParams) -> str | None:
    filters, said = params.filters, ideas(answer.text)
    if not answer.text:
        return "empty"
    if "none" in filters and answer.text in NO_ANSWER:
        return "none"
    if "echo" in filters and said <= ideas(text):
        return "echo"
    if "unsure" in filters and math.exp(answer.score) < params.min_probability:
        return "unsure"
    if "rewording" in filters and any(_same(said, ideas(other.text)) for other in better):
        return "rewording"
    return None


@lru_cache(100_000)  # the same few answers come again and again
def ideas(text: str) -> frozenset[str]:
    """Crude stems of the content words: "buys", "buying" and "buy" are one idea."""
    words = (word for word in re.findall(r"[^\W_]+", text) if word not in FILLER)
    stems = (re.sub(r"(?<=\w\w)(ies|ied|y)$|(?<=\w{3})(ing|ed|es|e|(?<!s)s)$", "", word) for word in words)
    return frozenset(re.sub(r"(\w)\1$", r"\1", stem).removesuffix("y") for stem in stems)


def _same(first: frozenset[str], second: frozenset[str]) -> bool:
    return first <= second or second <= first or len(first & second) >= SAME_ANSWER * len(first | second)
