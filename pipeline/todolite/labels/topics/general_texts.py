"""The texts whose topics every project learns, whatever its corpus."""

from collections.abc import Iterator
from typing import Any

from todolite.core.hashing import text_hash
from todolite.core.normalise import normalise
from todolite.readers.tables.formats import read_columns
from todolite.starter.facets import FACET_FILES
from todolite.starter.lists import LIST_FILES
from todolite.starter.todos import TODO_FILES

# WordNet's kinds of noun that people put on lists. Of all but food, only those that its corpus attests.
NOUNS = {
    "food": 2200,
    "artifact": 1200,
    "communication": 400,
    "cognition": 200,
    "substance": 100,
    "plant": 100,
}
BUG_TITLES, MAX_WORDS = 2000, 9


def general_texts() -> dict[str, str]:
    """Each text with its source, in an order of which any start is a fair sample."""
    files = {"starter_lists": LIST_FILES, "starter_facets": FACET_FILES, "starter_todos": TODO_FILES}
    found = dict.fromkeys(_nouns(), "wordnet") | dict.fromkeys(_bug_titles(), "webtext")
    for source, own in files.items():
        rows = [row for file in own for row in read_columns(file, ["description", "list"])]
        found = {normalise(row["list"]): "starter_list_names" for row in rows} | found
        found |= {normalise(row["description"]): source for row in rows}
    return {text: found[text] for text in sorted(filter(None, found), key=text_hash)}


def noun_name(synset: Any) -> str:
    return normalise(synset.lemma_names()[0].replace("_", " "))


def _nouns() -> Iterator[str]:
    from nltk.corpus import wordnet

    names: dict[str, set[str]] = {kind: set() for kind in NOUNS}
    for synset in wordnet.all_synsets("n"):
        kind = synset.lexname().removeprefix("noun.")
        if kind in NOUNS and (kind == "food" or synset.lemmas()[0].count()):
            names[kind].add(noun_name(synset))
    return (name for kind, size in NOUNS.items() for name in sorted(names[kind], key=text_hash)[:size])


def _bug_titles() -> list[str]:
    from nltk.corpus import webtext

    titles = set(map(normalise, webtext.raw("firefox.txt").splitlines()))
    return sorted((each for each in titles if 2 < len(each.split()) <= MAX_WORDS), key=text_hash)[:BUG_TITLES]
