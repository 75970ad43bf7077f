"""Sentences to count n-grams in."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.readers.files import empty_file, read_head, read_lines

DEPCC_COLUMNS = 10
_SENTENCE_END = re.compile(r"(?<=[a-z][.!?])\s+(?=[A-Z])")


def depcc_sentences(path: Path, name: str) -> Iterator[str]:
    """The words of each sentence in one of DepCC's gzipped files. Its own tags are not used."""
    fix = "Check `ngrams.depcc_url` in params.yaml."
    words: list[str] = []
    try:
        with gzip.open(path, "rt", encoding="utf-8", errors="replace", newline="\n") as lines:
            for number, line in enumerate(lines, 1):
                if line.startswith("#") or not line.strip():
                    if words:
                        yield " ".join(words)
                    words = []
                elif len(cells := line.split("\t")) == DEPCC_COLUMNS:
                    words.append(cells[1])
                else:
                    raise TodoliteError(f"{name}, line {number}: not DepCC's ten columns. {fix}")
    except (OSError, EOFError, zlib.error) as error:
        raise TodoliteError(f"{name} is not a whole gzip file ({error}). {fix}") from error
    if words:
        yield " ".join(words)


def text_sentences(path: Path) -> Iterator[str]:
    if not read_head(path).strip():
        raise empty_file(path)
    yield from (sentence for line in read_lines(path) for sentence in _split(line))


def nltk_sentences(name: str) -> Iterator[str]:
    import nltk.corpus

    corpus = getattr(nltk.corpus, name)
    if name in ("brown", "masc_tagged"):
        return map(" ".join, corpus.sents())
    # NLTK's own sentence splitter is one more download, for no gain in a frequency count.
    return _split(corpus.raw())


def _split(text: str) -> Iterator[str]:
    return (sentence for line in text.splitlines() if line.strip() for sentence in _SENTENCE_END.split(line))
