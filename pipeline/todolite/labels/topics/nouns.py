"""The WordNet nouns that are among the general texts."""

from collections.abc import Iterator
from typing import Any

from todolite.core.hashing import text_hash
from todolite.core.normalise import normalise

# WordNet's kinds of noun that people put on lists. Of all but food, only those that its corpus attests.
NOUNS = {
    "food": 2200,
    "artifact": 1200,
    "communication": 400,
    "cognition": 200,
    "substance": 100,
    "plant": 100,
}


def noun_name(synset: Any) -> str:
    return normalise(synset.lemma_names()[0].replace("_", " "))


def nouns() -> Iterator[str]:
    from nltk.corpus import wordnet

    names: dict[str, set[str]] = {kind: set() for kind in NOUNS}
    for synset in wordnet.all_synsets("n"):
        kind = synset.lexname().removeprefix("noun.")
        if kind in NOUNS and (kind == "food" or synset.lemmas()[0].count()):
            names[kind].add(noun_name(synset))
    return (name for kind, size in NOUNS.items() for name in sorted(names[kind], key=text_hash)[:size])
