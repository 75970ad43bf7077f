"""What WordNet says of a word that the lexicon lacks."""

from collections.abc import Sequence
from functools import cache, lru_cache


@cache
def _names(parts: str) -> set[str]:
    from nltk.corpus import wordnet

    return {name for part in parts for name in wordnet.all_lemma_names(part)}


def is_only_a_verb(word: str) -> bool:
    is_coined = len(word) > 7 and word.endswith("ize")
    return (is_coined or (len(word) > 3 and word in _names("v"))) and word not in _names("nar")


@lru_cache(10_000)
def is_mostly_a_verb(word: str, lead: int = 0) -> bool:
    """Whether its uses as a verb are over `lead` more than twice the others, by WordNet's counts."""
    from nltk.corpus import wordnet

    lemmas = wordnet.lemmas(word) if word in _names("v") else []
    return sum(each.count() * (1 if each.synset().pos() == "v" else -2) for each in lemmas) > lead


def is_adverb(word: str) -> bool:
    """One in -ly that is no adjective or noun too, as "weekly" is."""
    is_known = word.endswith("ly") and word in _names("r")
    return (is_known or word.endswith(("ically", "ively"))) and word not in _names("na")


@lru_cache(10_000)
def _is_an_artifact(noun: str) -> bool:
    from nltk.corpus import wordnet

    senses = wordnet.synsets(noun, "n")
    return bool(senses) and senses[0].lexname() in ("noun.artifact", "noun.food", "noun.substance")


def is_a_thing(words: Sequence[str]) -> bool:
    """Whether all of a text names one thing that can be bought or packed: "swim suit", "comb"."""
    if len(words) == 1:
        return _is_an_artifact(words[0]) and not is_mostly_a_verb(words[0])
    return len(words) == 2 and any(_is_an_artifact(joint.join(words)) for joint in ("_", "-", ""))
