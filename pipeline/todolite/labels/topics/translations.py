"""Other languages' words for the general texts' nouns, from Wiktionary (Bond and Foster 2013)."""

from collections.abc import Container, Iterator
from pathlib import Path

import pyarrow as pa

from todolite.core.hashing import text_hash
from todolite.core.languages import english_words
from todolite.core.normalise import normalise
from todolite.labels.topics.nouns import NOUNS, noun_name

CORPORA = ["wordnet", "extended_omw"]
MIN_BYTES = 100_000  # of a language's file: about fifty languages have that many
FOR_EACH_NOUN = 5  # words, on average


def translations(known: Container[str]) -> pa.Table:
    """Each foreign `text`, with the one of the `known` texts that it means in `english`."""
    from nltk.corpus import wordnet

    found: dict[str, dict[str, str]] = {kind: {} for kind in NOUNS}
    for offset, word in _nouns():
        synset = wordnet.synset_from_pos_and_offset("n", offset)
        kind, english = synset.lexname().removeprefix("noun."), noun_name(synset)
        if kind in NOUNS and english in known and word not in known and word not in english_words():
            found[kind].setdefault(word, english)
    chosen = {
        word: own[word]
        for kind, own in found.items()
        for word in sorted(filter(None, own), key=text_hash)[: FOR_EACH_NOUN * NOUNS[kind]]
    }
    return pa.table([[*chosen], [*chosen.values()]], pa.schema({"text": "string", "english": "string"}))


def _nouns() -> Iterator[tuple[int, str]]:
    """Each foreign noun, after the place of its meaning in WordNet."""
    import nltk

    for file in sorted(Path(nltk.data.find("corpora/extended_omw/wikt")).glob("*.tab")):
        if file.stat().st_size >= MIN_BYTES and file.stem != "wn-wikt-eng":
            rows = (line.split("\t") for line in file.read_text("utf-8").splitlines())
            nouns = (row for row in rows if row[0].endswith("-n") and row[1].endswith(":lemma"))
            yield from ((int(row[0][:-2]), normalise(row[2])) for row in nouns)
