"""A dependency parser for to-dos that is driven by the tags.

spaCy's parser never reads tags, so correcting them would change nothing there. A to-do is an imperative
or a noun phrase, and a few attachment rules cover those.
"""

from collections.abc import Sequence
from typing import NamedTuple

VERBS = {"VB", "VBP"}
NOUNS = {"NN", "NNS", "NNP", "NNPS", "PRP", "FW", "XX", "ADD"}
DETERMINERS = {"DT", "PDT", "PRP$"}
PREPOSITIONS = {"IN", "TO"}
MODIFIERS = {"JJ", "JJR", "JJS", "CD", "VBG", "VBN", "VBD", "VBZ", "POS", "HYPH", "AFX", "$"}
PREFIXES = {"re", "un", "de", "pre", "co", "e", "auto", "double"}  # of a verb, before a hyphen
NOMINAL = NOUNS | DETERMINERS | MODIFIERS
_BEFORE_A_MAIN_VERB = {"RB", "UH", "MD", "TO", "LS", "NFP", ":", ",", "-LRB-", "``"}
_LABEL_BY_TAG = {"RP": "prt", "RB": "advmod", "CC": "cc", "MD": "aux"} | dict.fromkeys(",.:", "punct")


class Tree(NamedTuple):
    heads: list[int]  # the root is its own head
    labels: list[str]

    def child(self, head: int, label: str) -> int | None:
        arcs = enumerate(zip(self.heads, self.labels, strict=True))
        return next((at for at, arc in arcs if arc == (head, label)), None)


def main_verb(tags: Sequence[str]) -> int | None:
    """The first base-form verb, if it opens the text or follows a label ("car: change oil")."""
    for at, tag in enumerate(tags):
        if tag in VERBS and (set(tags[:at]) <= _BEFORE_A_MAIN_VERB or _follows_a_label(tags[:at])):
            return at
    return None


def _follows_a_label(before: Sequence[str]) -> bool:
    return next((tag for tag in reversed(before) if tag != "RB"), None) == ":"


def parse_dependencies(tokens: Sequence[str], tags: Sequence[str]) -> Tree:
    phrases = _noun_phrases(tags)
    root = main_verb(tags)
    if root is None:
        root = min(phrases, default=0)
    tree = Tree([root] * len(tags), [_LABEL_BY_TAG.get(tag, "dep") for tag in tags])

    def attach(at: int, head: int, label: str) -> None:
        tree.heads[at], tree.labels[at] = head, label

    verb = noun = None  # the latest of each
    for at, tag in enumerate(tags):
        if at in phrases:
            before = phrases[at].start - 1
            for inner in phrases[at]:
                attach(inner, at, "det" if tags[inner] in DETERMINERS else "nmod")
            if before >= 0 and tags[before] in PREPOSITIONS:
                attach(at, before, "pobj")
            elif noun is not None and tags[before] in ("CC", ","):
                attach(at, noun, "conj")
            elif verb is not None and tree.child(verb, "dobj") is None:
                attach(at, verb, "dobj")
            else:
                attach(at, root, "dep")
            noun = at
        elif tag in VERBS:
            attach(at, root, "conj" if tags[at - 1] in ("CC", ",") else "xcomp")
            verb, noun = at, None
        elif tag == "TO" and VERBS.intersection(tags[at + 1 : at + 2]):
            attach(at, at + 1, "aux")
        elif tag in PREPOSITIONS:
            governor = noun if noun is not None and (tokens[at] == "of" or verb is None) else verb
            attach(at, root if governor is None else governor, "prep")
        elif tag == "RP" and verb is not None:
            attach(at, verb, "prt")
    attach(root, root, "ROOT")
    return tree


def _noun_phrases(tags: Sequence[str]) -> dict[int, range]:
    """Each run of nominal tags, by its head: the last noun in it."""
    phrases, start = {}, 0
    for end in range(1, len(tags) + 1):
        if tags[start] not in NOMINAL:
            start = end
        elif end == len(tags) or tags[end] not in NOMINAL or tags[end] == "PRP$":
            span = range(start, end)
            phrases[max((at for at in span if tags[at] in NOUNS), default=end - 1)] = span
            start = end
    return phrases
