"""Turn to-dos into the encoder's input: `<s> description [SEP] list name`, and any `</s>`. Needs no torch."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from tokenizers import Encoding, Tokenizer
from tokenizers.models import WordPiece
from tokenizers.processors import TemplateProcessing

from todolite.core.grouping import grouped
from todolite.core.languages import is_foreign_script
from todolite.core.normalise import DEFAULT_LIST

DESCRIPTION, LIST, OTHER = TOKEN_TYPES = range(3)


class Inputs(NamedTuple):
    ids: np.ndarray
    mask: np.ndarray
    types: np.ndarray


class TodoTokenizer:
    def __init__(self, tokenizer: Tokenizer, max_tokens: int, pad_id: int, read_inbox: bool = True) -> None:
        """Without `read_inbox`, a to-do in the inbox is its description alone."""
        self._tokenizer, self._pad_id, self._read_inbox = tokenizer, pad_id, read_inbox
        tokenizer.no_padding()
        tokenizer.enable_truncation(max_tokens)
        tokenizer.encode_special_tokens = True  # "</s>" in a to-do is text

    @classmethod
    def load(cls, file: Path, max_tokens: int, pad_id: int, read_inbox: bool = True) -> Self:
        return cls(Tokenizer.from_file(str(file)), max_tokens, pad_id, read_inbox)

    def end_pairs_open(self) -> None:
        """From now on, and in what `save` writes, no end token follows a list's name."""
        whole = self._tokenizer.encode("a", "b")
        special = [
            each for each in zip(whole.tokens, whole.ids, whole.special_tokens_mask, strict=True) if each[2]
        ]
        if len(special) > 2:
            start, *separators, end = (each[0] for each in special)
            self._tokenizer.post_processor = TemplateProcessing(
                [start, "$A", end], [start, "$A", *separators, "$B"], [*{each[:2] for each in special}]
            )

    def save(self, file: Path) -> None:
        self._tokenizer.save(str(file))

    def encode(self, descriptions: Sequence[str], lists: Sequence[str]) -> list[Encoding]:
        todos = zip(descriptions, lists, strict=True)
        return self._tokenizer.encode_batch_fast(
            [todo if self._read_inbox or todo[1] != DEFAULT_LIST else todo[0] for todo in todos]
        )

    def pad(self, encodings: Sequence[Encoding]) -> Inputs:
        lengths = np.array(list(map(len, encodings)))
        is_token = np.arange(lengths.max()) < lengths[:, None]
        ids, types = (np.full(is_token.shape, fill, np.int64) for fill in (self._pad_id, OTHER))
        ids[is_token] = [at for encoding in encodings for at in encoding.ids]
        types[is_token] = [
            OTHER if part is None else part for each in encodings for part in each.sequence_ids
        ]
        return Inputs(ids, is_token.astype(np.int64), types)

    def batches(self, todos: Sequence[tuple[str, str]], tokens: int) -> Iterator[tuple[list[int], Inputs]]:
        """Batches of up to so many tokens with no padding, each with the positions of its to-dos."""
        encodings = self.encode([todo[0] for todo in todos], [todo[1] for todo in todos])
        for length, rows in grouped((len(each), row) for row, each in enumerate(encodings)).items():
            size = max(1, tokens // length)
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                yield batch, self.pad([encodings[row] for row in batch])

    def pieces(self, words: Collection[str]) -> dict[str, list[int]]:
        """The ids of each word, as it is tokenised after a space."""
        pieces = {}
        if isinstance(self._tokenizer.model, WordPiece):  # which never splits a word that it holds
            plain = (word for word in words if word.isascii() and word.isalpha())
            pieces = {word: [at] for word in plain if (at := self._tokenizer.token_to_id(word)) is not None}
        rest = [word for word in words if word not in pieces]
        encodings = self._tokenizer.encode_batch_fast([f" {word}" for word in rest], add_special_tokens=False)
        return pieces | {word: encoding.ids for word, encoding in zip(rest, encodings, strict=True)}

    @property
    def size(self) -> int:
        return self._tokenizer.get_vocab_size()

    @cached_property
    def is_multilingual(self) -> bool:
        """An English vocabulary has a few letters of other scripts, but no words."""
        tokens = self._tokenizer.decode_batch([[at] for at in range(0, self.size, 7)])
        return sum(map(is_foreign_script, tokens)) > len(tokens) / 5

    def text(self, ids: Sequence[int]) -> str:
        return self._tokenizer.decode(ids).strip()

    def targets(self, texts: Sequence[str]) -> list[list[int]]:
        """Token ids for a decoder, from the start token to the end token."""
        return [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]
