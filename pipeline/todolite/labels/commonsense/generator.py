"""Beam search with a teacher."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import ctranslate2
from tokenizers import Tokenizer

from todolite.labels.teacher.prompts import TeacherCard
from todolite.progress import cores


class Answer(NamedTuple):
    text: str
    score: float  # mean log-probability of its tokens


class Teacher:
    def __init__(self, folder: Path) -> None:
        self.card = TeacherCard.load(folder)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(64)
        self._model = ctranslate2.Translator(
            str(folder), device="auto", inter_threads=cores(), intra_threads=1
        )

    def answer(self, questions: Sequence[tuple[str, str]], beams: int, max_tokens: int) -> list[list[Answer]]:
        """Every beam for each (head, relation), best first."""
        prompts = [self.card.prompts[relation].format(head=head) for head, relation in questions]
        results = self._model.translate_batch(
            [encoding.tokens for encoding in self._tokenizer.encode_batch(prompts)],
            max_batch_size=32,
            beam_size=beams,
            num_hypotheses=beams,
            max_decoding_length=max_tokens,
            return_scores=True,
        )
        return [list(map(Answer, map(self._text, each.hypotheses), each.scores)) for each in results]

    def _text(self, tokens: list[str]) -> str:
        ids = [found for token in tokens if (found := self._tokenizer.token_to_id(token)) is not None]
        return " ".join(self._tokenizer.decode(ids).lower().split()).rstrip(". ")
