"""Beam search with a teacher. No prompt is ever generated twice."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from todolite.core.progress import cores
from todolite.labels.teacher.prompts import TeacherCard
from todolite.params import CommonsenseParams

BATCH_SIZES = {"cpu": 32, "cuda": 512}


class Answer(NamedTuple):
    text: str
    score: float  # its log-probability, over its length to the power of the length penalty


class Teacher:
    def __init__(
        self, folder: Path, cache: Path | None = None, refresh: bool = False, shard: int = 0
    ) -> None:
        """`cache` is a file for this teacher alone. With `refresh` it is written but not read."""
        self.card = TeacherCard.load(folder)
        self._folder, self._cache, self._refresh, self._shard = folder, cache, refresh, shard
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(64)

    def answer(
        self, questions: Sequence[tuple[str, str]], beams: int, params: CommonsenseParams
    ) -> list[list[Answer]]:
        """Every beam for each (head, relation), best first."""
        prompts = [self.card.prompts[relation].format(head=head) for head, relation in questions]
        keys = {prompt: f"{beams} {params.max_tokens} {params.length_penalty} {prompt}" for prompt in prompts}
        with closing(sqlite3.connect(self._cache or ":memory:", timeout=600)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, beams TEXT)")
            known = {
                prompt: [Answer(*beam) for beam in json.loads(stored)]
                for prompt, key in keys.items()
                for (stored,) in cache.execute("SELECT beams FROM answers WHERE key = ?", (key,))
                if not self._refresh
            }
            if missing := [prompt for prompt in keys if prompt not in known]:
                known |= zip(missing, self._generate(missing, beams, params), strict=True)
                with cache:
                    rows = [(keys[prompt], json.dumps(known[prompt])) for prompt in missing]
                    cache.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)
        return [known[prompt] for prompt in prompts]

    @cached_property
    def _model(self) -> Any:
        import ctranslate2  # slow, and a full cache needs no model

        placement = place_shard(self._shard, ctranslate2.get_cuda_device_count())
        return ctranslate2.Translator(str(self._folder), intra_threads=1, **placement)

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
            )
            pending.update(zip(rows, results, strict=True))
        done = (pending[row].result() for row in range(len(prompts)))
        return [list(map(Answer, map(self._text, each.hypotheses), each.scores)) for each in done]

    def _text(self, tokens: list[str]) -> str:
        ids = [found for token in tokens if (found := self._tokenizer.token_to_id(token)) is not None]
        return " ".join(self._tokenizer.decode(ids).lower().split()).rstrip(". ")


def place_shard(shard: int, gpus: int) -> dict[str, Any]:
    """Shards take the GPUs in turn."""
    return {"device": "cuda", "device_index": shard % gpus} if gpus else {"inter_threads": cores()}
