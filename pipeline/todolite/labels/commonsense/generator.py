"""Beam search with a teacher. No prompt is ever generated twice."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from todolite.core.json_memo import look_up_json
from todolite.core.memo import Memo
from todolite.labels.commonsense.placement import load_translator
from todolite.labels.teacher.prompts import TeacherCard
from todolite.params import CommonsenseParams

BATCH_SIZES = {"cpu": 64, "cuda": 512}


class Answer(NamedTuple):
    text: str
    score: float  # its log-probability, over its length to the power of the length penalty


class Teacher:
    def __init__(self, folder: Path, memo: Memo | None = None, shard: int = 0) -> None:
        """`memo` is for this teacher alone."""
        self.card = TeacherCard.load(folder)
        self._folder, self._memo, self._shard = folder, memo or Memo(), shard
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(64)

    def answer(
        self, questions: Sequence[tuple[str, str]], beams: int, params: CommonsenseParams
    ) -> list[list[Answer]]:
        """Every beam for each (head, relation), best first."""
        prompts = [self.card.prompts[relation].format(head=head) for head, relation in questions]
        settings = f"{beams} {params.max_tokens} {params.length_penalty} "

        def generate(keys: list[str]) -> list[list[Answer]]:
            return self._generate([key.removeprefix(settings) for key in keys], beams, params)

        stored = look_up_json(self._memo, [settings + prompt for prompt in prompts], generate)
        return [[Answer(*beam) for beam in each] for each in stored]

    @cached_property
    def _model(self) -> Any:
        return load_translator(self._folder, self._shard, self._tokenizer.encode("to do").tokens)

    def _generate(self, prompts: list[str], beams: int, params: CommonsenseParams) -> list[list[Answer]]:
        """Prompts of one length go together: padding would make an answer depend on its batch."""
        tokens = [encoding.tokens for encoding in self._tokenizer.encode_batch(prompts)]
        pending: dict[int, Any] = {}
        for length in set(map(len, tokens)):
            rows = [row for row, each in enumerate(tokens) if len(each) == length]
            results = self._model.translate_batch(
                [tokens[row] for row in rows],
                max_batch_size=BATCH_SIZES[self._model.device],
                asynchronous=True,
                beam_size=beams,
                num_hypotheses=beams,
                max_decoding_length=params.max_tokens,
                length_penalty=params.length_penalty,
                return_scores=True,
                use_vmap=True,
            )
            pending.update(zip(rows, results, strict=True))
        done = (pending[row].result() for row in range(len(prompts)))
        return [list(map(Answer, map(self._text, each.hypotheses), each.scores)) for each in done]

    def _text(self, tokens: list[str]) -> str:
        ids = [found for token in tokens if (found := self._tokenizer.token_to_id(token)) is not None]
        return " ".join(self._tokenizer.decode(ids).lower().split()).rstrip(". ")
