"""A to-do's completions, prerequisites and goals, from the trained decoders."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from todolite.encoder.folder import DECODERS, reading
from todolite.encoder.tokens import TodoTokenizer
from todolite.todos.wording import stems

COLUMNS = {"completion": "completions", "need": "prerequisites", "intent": "goals"}
BEAMS, TOP = 6, 3
MAX_TOKENS, MAX_OPENING = 10, 2
MARGIN = 2.0  # an answer may have this much less log-probability than the best

Answer = tuple[float, str]
Step = tuple[np.ndarray, np.ndarray, int]
Inputs = dict[str, np.ndarray]


class Decoders:
    def __init__(self, folder: Path, tokenizer: TodoTokenizer) -> None:
        from todolite.encoder.onnx_runtime import open_graph  # which the fast encoder does without

        self._tokenizer = tokenizer
        with reading(folder, DECODERS) as decoders:
            vocabularies = json.loads((decoders / "vocabularies.json").read_bytes())
            self._vocabularies = {task: np.array(ids) for task, ids in vocabularies.items()}
            self._sessions = {task: open_graph(decoders / f"{task}.onnx") for task in vocabularies}

    def write(self, description: str, intent: np.ndarray, states: np.ndarray) -> dict[str, list[str]]:
        """A task that was switched off in training has no answers."""
        written: dict[str, list[str]] = {column: [] for column in COLUMNS.values()}
        inputs = {"intent": intent, "states": states}
        for task in self._sessions:
            is_completion = task == "completion"
            answers = self._completions(inputs, description) if is_completion else self._texts(task, inputs)
            written[COLUMNS[task]] = _best(sorted(answers, reverse=True))
        return written

    def _texts(self, task: str, inputs: Inputs) -> Iterator[Answer]:
        vocabulary = self._vocabularies[task]
        for texts, scores, end in self._beam_search(task, inputs, MAX_TOKENS):
            yield from zip(scores[:, end], map(self._tokenizer.text, vocabulary[texts].tolist()), strict=True)

    def _completions(self, inputs: Inputs, todo: str) -> Iterator[Answer]:
        """The decoder writes only what comes before the to-do's own words: it would garble rare ones."""
        vocabulary = self._vocabularies["completion"]
        for length, (texts, scores, _) in enumerate(self._beam_search("completion", inputs, MAX_OPENING)):
            follows = vocabulary == self._tokenizer.targets([f" {todo}" if length else todo])[0][1]
            if length == 1 and not follows.any():
                follows = ~follows  # a word that the decoder never wrote is taken to lack just a verb
            openings = map(self._tokenizer.text, vocabulary[texts].tolist())
            for opening, score in zip(openings, np.logaddexp.reduce(scores[:, follows], 1), strict=True):
                if not length:
                    yield score, todo
                elif opening.replace(" ", "").isalpha() and stems(opening).isdisjoint(stems(todo)):
                    yield score, f"{opening} {todo}"

    def _beam_search(self, task: str, inputs: Inputs, steps: int) -> Iterator[Step]:
        """At each length: the likeliest open texts, their scores with each next token, and the end token."""
        start, end = self._vocabularies[task].searchsorted(self._tokenizer.targets([""])[0])
        texts, so_far = np.array([[start]]), np.zeros(1)
        for _ in range(steps + 1):
            scores = so_far[:, None] + self._sessions[task].run(None, inputs | {"written": texts})[0]
            yield texts, scores, end
            going_on = np.where(np.arange(scores.shape[1]) == end, -np.inf, scores)
            beams, tokens = np.unravel_index(np.argpartition(going_on, -BEAMS, None)[-BEAMS:], scores.shape)
            texts, so_far = np.column_stack([texts[beams], tokens]), going_on[beams, tokens]


def _best(answers: list[Answer]) -> list[str]:
    """The first few, less those that only reword an earlier one."""
    kept: list[str] = []
    answers = [answer for answer in answers if answer[1] and np.isfinite(answer[0])]
    for score, text in answers:
        ideas = stems(text)
        if score >= answers[0][0] - MARGIN and not any(
            ideas <= stems(each) or stems(each) <= ideas for each in kept
        ):
            kept.append(text)
    return kept[:TOP]
