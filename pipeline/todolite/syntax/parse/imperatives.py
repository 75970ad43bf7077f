"""Re-tag a to-do's opening verb from a lexicon.

Taggers and n-grams both learn from running text, where "book flight" and "email zorina" would be nouns.
"""

import re
from collections.abc import Mapping, Sequence

from todolite.core.clauses import is_a_statement, main_clause
from todolite.core.verbs import (
    is_known_verb,
    is_opener,
    is_particle,
    is_verb_before_a_phrase,
    opens_a_command,
    takes_object,
)
from todolite.syntax.own_verbs import OwnVerb
from todolite.syntax.parse.dependencies import NOUNS, PREFIXES, PREPOSITIONS, VERBS
from todolite.syntax.parse.word_classes import is_a_thing, is_adverb, is_mostly_a_verb, is_only_a_verb

COMMON_VERB = 15  # uses in WordNet: a rarer one that is also a noun is more likely a product's name

_JOINERS = {"and", "&", "or", "then", ",", "/", "+"}
_FINITE = {"is", "are", "was", "were", "has", "does", "did", "should", "must", "cannot", "ca", "wo", "fails"}
_FRONTED = {"when", "if", "on", "in", "after", "before", "while", "once", "for", "at", "during", "unless"}
_STARTS_A_CLAUSE = {
    "that",
    "which",
    "so",
    "where",
    "whether",
    "because",
    "until",
    "as",
    "since",
    "why",
    "how",
}
_STARTS_A_CLAUSE |= _FRONTED - {"on", "in", "for", "at"} | {"what", "who", ",", ";", "("}
_TAKE_A_CLAUSE = {"ask", "check", "ensure", "verify", "confirm", "make", "tell", "say", "assert", "assume"}
_TAKE_A_CLAUSE |= {"remember", "remind", "fix", "explain", "clarify", "document", "mention", "pretend"}
_WISH_OR_FAULT = re.compile(r" (should|must|causes|throws|needs \w+ing)\b")
_NEGATIONS = {"n't", "not", "nt"}


def retag_imperative(tokens: Sequence[str], tags: Sequence[str], own: Mapping[str, OwnVerb]) -> list[str]:
    start, verb = _find_verb(tokens, tags, own)
    fixed = list(tags)
    for at, token in enumerate(tokens):
        if at == verb or (verb is not None and _is_second_verb(tokens, tags, verb, at)):
            fixed[at] = "VB"
        elif verb is not None and start <= at < verb:
            fixed[at] = "RB"
        elif at == start - 1:
            fixed[at] = ":"
        elif tags[at] in VERBS or tags[at] == "MD":
            fixed[at] = "VB" if at and tokens[at - 1] == "to" else "NN"
        elif token == "back" and NOUNS.intersection(tags[at + 1 : at + 2]):
            fixed[at] = "JJ"
        elif tags[at] == "RP":
            fixed[at] = "IN" if at + 1 < len(tokens) else "RB"
    if verb is not None and (particle := _find_particle(tokens, fixed, verb)):
        fixed[particle] = "RP"
    return fixed


def _find_verb(
    tokens: Sequence[str], tags: Sequence[str], own: Mapping[str, OwnVerb]
) -> tuple[int, int | None]:
    """Where the command starts, and its verb. It may follow a clause: "if it rains, cover the bikes"."""
    later_starts = range(2, len(tokens) - 1) if _FRONTED.intersection(tokens[:1]) else ()
    for start in (0, *(at for at in later_starts if tokens[at - 1] == ",")):
        for at in range(start, len(tokens)):
            word, rest = tokens[at], tokens[at + 1 :]
            if word == "do" and len(rest) > 1 and rest[0] in _NEGATIONS:
                later = range(at + 2, len(tokens))
                return start, next((each for each in later if not _may_precede(tokens, each)), at)
            tag = "NN" if start else tags[at]
            if own[word].opens_a_command(rest) if word in own else _opens_a_command(word, rest, tag):
                return start, at
            if not _may_precede(tokens, at):
                break
    return 0, None


def _may_precede(tokens: Sequence[str], at: int) -> bool:
    word, following = tokens[at], "".join(tokens[at + 1 : at + 2])
    is_prefix = word in PREFIXES and following == "-"
    is_manner = is_adverb(word) or (word == "more" and is_adverb(following))
    return is_opener(word) or is_prefix or is_manner or not word.isalpha()


def _opens_a_command(word: str, rest: Sequence[str], tag: str) -> bool:
    known = opens_a_command(word, rest)
    if known or (known is None and is_only_a_verb(word)):
        return word in _TAKE_A_CLAUSE or not (_is_a_subject(rest) or is_a_thing([word, *rest]))
    if not takes_object(word, rest) and is_a_statement([word, *rest]):
        return False
    if is_verb_before_a_phrase(word) and _is_a_plural_object(word, rest):
        return True
    is_common = known is None and is_mostly_a_verb(word, COMMON_VERB)
    if _is_a_phrase(rest) and (is_verb_before_a_phrase(word) or is_common):
        return not is_opener(word)
    # The tagger calls many an unknown name a verb, so it needs the next word's support.
    is_tagged = tag in VERBS or is_verb_before_a_phrase(word)
    return known is None and is_tagged and word.isalpha() and not is_opener(word) and takes_object(word, rest)


def _is_a_subject(rest: Sequence[str]) -> bool:
    """Whether the word before opens a statement: "sync button does nothing", "export not working"."""
    if not takes_object("", rest) and _WISH_OR_FAULT.search(main_clause(" ".join(rest))):
        return True
    for word, following in zip(rest[:3], [*rest[1:], ""], strict=False):
        if word in _FINITE or (word == "not" and following.endswith("ing")):
            return True
        if word in _STARTS_A_CLAUSE or takes_object("", [word]) or not word.isalpha():
            break
    return False


def _is_a_plural_object(word: str, rest: Sequence[str]) -> bool:
    """As in "store api keys", and not in "fire escape plans"."""
    is_plural = len(rest) == 2 and rest[1].endswith("s") and not rest[1].endswith("ss")
    return (
        is_plural and rest[0].isalpha() and rest[0] not in ("of", "for") and not is_a_thing([word, rest[0]])
    )


def _is_a_phrase(rest: Sequence[str]) -> bool:
    """Not the rest of a compound ("group project research") or of a statement ("cache size is wrong")."""
    if len(rest) < 3 + (rest[:1] == ["to"]) or rest[0] in ("of", "for", "'s", "-", ":"):
        return False
    return next((word not in _FINITE for word in rest if word in _FINITE | _STARTS_A_CLAUSE), True)


def _is_second_verb(tokens: Sequence[str], tags: Sequence[str], verb: int, at: int) -> bool:
    """As in "wash and fold"."""
    joined = at > verb and tokens[at - 1] in _JOINERS
    return joined and (tags[at] in VERBS or (at == verb + 2 and is_known_verb(tokens[at])))


def _find_particle(tokens: Sequence[str], tags: Sequence[str], verb: int) -> int | None:
    """Right after the verb ("pick up kids"), or after its object ("pick kids up at six")."""
    for at in range(verb + 1, len(tokens)):
        closes_phrase = at + 1 == len(tokens) or tags[at + 1] in PREPOSITIONS
        placed = at == verb + 1 or closes_phrase or tokens[verb + 1 : at] == ["-"]
        if (
            placed
            and is_particle(tokens[verb], tokens[at])
            and not {"of", "-"} & set(tokens[at + 1 : at + 2])
        ):
            return at
        if tags[at] in {*PREPOSITIONS, *VERBS, "VBZ", "WP", "WDT", "WRB"}:
            break
    return None
