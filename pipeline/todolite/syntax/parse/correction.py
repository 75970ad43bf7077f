"""Replace a tag sequence by a more frequent one, where the n-gram counts have one (paper, section 2.1)."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from todolite.syntax.ngrams import OOV, ORDER

Words = tuple[str, ...]


class TagFrequencies:
    def __init__(self, ngrams: pa.Table | Path, texts: Iterable[Sequence[str]]) -> None:
        """Load only the n-grams that occur in `texts`: the whole table may not fit in a dict."""
        texts = list(texts)
        if isinstance(ngrams, Path):
            ngrams = pa.concat_tables(_made_of({OOV}.union(*texts), ngrams))
        keys = pc.binary_join(ngrams["tokens"], " ")
        vocabulary = set(keys.filter(pc.equal(pc.list_value_length(ngrams["tokens"]), 1)).to_pylist())
        wanted: set[str] = set()
        for tokens in texts:
            known = [token if token in vocabulary else OOV for token in tokens]
            for n in range(1, ORDER + 1):
                wanted.update(" ".join(known[at : at + n]) for at in range(len(known)))
        self._counts: dict[Words, dict[Words, int]] = {}  # tokens -> tags -> count
        for row in ngrams.filter(pc.is_in(keys, pa.array(wanted, pa.string()))).to_pylist():
            self._counts.setdefault(tuple(row["tokens"]), {})[tuple(row["tags"])] = row["count"]

    def correct(self, tokens: Sequence[str], tags: Sequence[str], tagger_trust: float) -> list[str]:
        """The sequence with the highest sum of log n-gram counts, plus `tagger_trust` per tag kept."""
        known = tuple(token if (token,) in self._counts else OOV for token in tokens)
        best: dict[Words, tuple[float, Words]] = {(): (0.0, ())}  # Viterbi, by the last two tags
        for at, (token, tag) in enumerate(zip(known, tags, strict=True)):
            seen = [] if token == OOV else [other for (other,) in self._counts[(token,)]]
            extended: dict[Words, tuple[float, Words]] = {}
            for score, path in best.values():
                for choice in dict.fromkeys([tag, *seen]):
                    longer = (*path, choice)
                    total = score + self._evidence(known[: at + 1], longer) + tagger_trust * (choice == tag)
                    if total > extended.get(longer[-2:], (-1.0,))[0]:
                        extended[longer[-2:]] = total, longer
            best = extended
        return list(max(best.values(), key=lambda entry: entry[0])[1])

    def _evidence(self, tokens: Words, tags: Words) -> float:
        """The log counts of the n-grams that end at the last token."""
        orders = range(1, min(ORDER, len(tokens)) + 1)
        return sum(math.log1p(self._counts.get(tokens[-n:], {}).get(tags[-n:], 0)) for n in orders)


def _made_of(words: set[str], ngrams: Path) -> Iterator[pa.Table]:
    """The file's n-grams that have no other word, in their order."""
    allowed = pa.array(words, pa.string())
    with pq.ParquetFile(ngrams, pre_buffer=False) as file:
        yield file.schema_arrow.empty_table()
        for batch in file.iter_batches():
            is_other = pc.invert(pc.is_in(batch["tokens"].flatten(), allowed))
            keep = np.ones(len(batch), bool)
            keep[pc.list_parent_indices(batch["tokens"]).filter(is_other).to_numpy()] = False
            yield pa.table(batch.filter(keep))
