"""spaCy's tokeniser and Penn Treebank tagger."""

from collections.abc import Iterable, Iterator

import spacy
from thinc.api import use_ops

UNUSED = ["parser", "senter", "attribute_ruler", "lemmatizer", "ner"]


class Tagger:
    def __init__(self, model: str) -> None:
        with use_ops("numpy", use_blis=False):  # NumPy's own BLAS is up to twice as fast
            self._nlp = spacy.load(model, exclude=UNUSED)

    def tag(self, texts: Iterable[str]) -> Iterator[tuple[list[str], list[str]]]:
        """Each text's lower-case tokens and their tags."""
        for doc in self._nlp.pipe(texts, batch_size=256):
            words = [token for token in doc if not token.is_space]
            yield [word.lower_ for word in words], [word.tag_ for word in words]
