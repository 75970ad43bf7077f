"""The verb that a to-do lacks, from the trained completion decoder."""

import json
from collections.abc import Iterator

import numpy as np

from todolite.core.verbs import is_known_verb, is_particle
from todolite.encoder.folder import COMPLETION_DECODER, VOCABULARIES
from todolite.encoder.loaded_folder import LoadedFolder
from todolite.encoder.tokens import TodoTokenizer
from todolite.todos.wording import PREPOSITIONS, stems

BEAMS, MAX_OPENING = 6, 2
MIN_SHARE = 0.7  # of the probability of all openings, and of none

Inputs = dict[str, np.ndarray]


class Decoder:
    def __init__(self, folder: LoadedFolder, tokenizer: TodoTokenizer) -> None:
        from todolite.encoder.onnx_runtime import open_graph  # which the fast encoder does without

        self._tokenizer = tokenizer
        self._vocabulary = folder.parsed(VOCABULARIES, _vocabulary)
        self._session = folder.parsed(COMPLETION_DECODER, open_graph) if len(self._vocabulary) else None

    def opening(self, description: str, intent: np.ndarray, states: np.ndarray) -> str:
        """Empty where it is unsure, or where the task was switched off in training."""
        if self._session is None:
            return ""
        scores, texts = zip(*self._openings({"intent": intent, "states": states}, description), strict=True)
        best = int(np.argmax(scores))
        verb, _, rest = texts[best].partition(" ")
        is_verb = is_known_verb(verb) and (not rest or rest in PREPOSITIONS or is_particle(verb, rest))
        is_sure = scores[best] > np.logaddexp.reduce(scores) + np.log(MIN_SHARE)
        return texts[best] if is_verb and is_sure and stems(verb).isdisjoint(stems(description)) else ""

    def _openings(self, inputs: Inputs, todo: str) -> Iterator[tuple[float, str]]:
        """Beam search for what comes before the to-do's own words: the decoder would garble rare ones."""
        assert self._session
        vocabulary = self._vocabulary
        start, end = vocabulary.searchsorted(self._tokenizer.targets([""])[0])
        texts, so_far = np.array([[start]]), np.zeros(1)
        for length in range(MAX_OPENING + 1):
            scores = so_far[:, None] + self._session.run(None, inputs | {"written": texts})[0]
            follows = vocabulary == self._tokenizer.targets([f" {todo}" if length else todo])[0][1]
            if length == 1 and not follows.any():
                follows = ~follows  # a word that the decoder never wrote is taken to lack just a verb
            openings = map(self._tokenizer.text, vocabulary[texts].tolist())
            yield from zip(np.logaddexp.reduce(scores[:, follows], 1), openings, strict=True)
            scores[:, end] = -np.inf
            beams, tokens = np.unravel_index(np.argpartition(scores, -BEAMS, None)[-BEAMS:], scores.shape)
            texts, so_far = np.column_stack([texts[beams], tokens]), scores[beams, tokens]


def _vocabulary(content: bytes) -> np.ndarray:
    return np.array(json.loads(content).get("completion", []))
