"""Choose among a word's frames by its context."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from todolite.core.grouping import grouped
from todolite.labels.framenet.lexicon import Lexicon
from todolite.model.pretrained import FrozenEncoder

MAX_TOKENS = 128


class Target(NamedTuple):
    """A word in a text. Its frame is known only in annotated text."""

    text: str
    start: int
    word: str  # as in "call.v"
    frame: str = ""


class Senses:
    """Numbers the lexicon's senses, so that a target's candidates fit in a tensor."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.all = [(word, sense) for word, senses in lexicon.senses.items() for sense in senses]
        self.ids = {(word, sense.frame): at for at, (word, sense) in enumerate(self.all)}
        frame_ids = {frame: at for at, frame in enumerate(lexicon.definitions)}
        self.frames = torch.tensor([frame_ids[sense.frame] for _, sense in self.all])
        self.of_word = grouped((word, self.ids[word, sense.frame]) for word, sense in self.all)

    def candidates(self, targets: Sequence[Target]) -> Tensor:
        """Each target's senses, padded with -1."""
        rows = [torch.tensor(self.of_word[each.word]) for each in targets]
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)


class FrameIdentifier:
    """Scores a sense by its prior, plus the match between the word's vector in context and the frame's."""

    def __init__(self, lexicon: Lexicon, weights: dict[str, Tensor], encoder: FrozenEncoder) -> None:
        self.lexicon, self._weights, self._encoder = lexicon, weights, encoder
        self._senses = Senses(lexicon)

    @classmethod
    def load(cls, folder: Path, encoder: Path) -> Self:
        lexicon = Lexicon.model_validate_json((folder / "lexicon.json").read_bytes())
        return cls(lexicon, load_file(folder / "model.safetensors"), FrozenEncoder(encoder, MAX_TOKENS))

    def save(self, folder: Path) -> None:
        folder.mkdir()
        (folder / "lexicon.json").write_text(self.lexicon.model_dump_json(), encoding="utf-8")
        save_file(self._weights, folder / "model.safetensors")

    def rank(self, targets: Sequence[Target]) -> list[list[str]]:
        """Each target's frames, the likeliest first. A word that FrameNet lacks has none."""
        ranked = [[sense.frame for sense in self.lexicon.senses.get(each.word, [])] for each in targets]
        rows = [row for row, frames in enumerate(ranked) if len(frames) > 1]
        if not rows:
            return ranked
        ambiguous, weights = [targets[row] for row in rows], self._weights
        contexts = (context_vectors(ambiguous, self._encoder) - weights["mean"]) @ weights["projection"].T
        senses = self._senses.candidates(ambiguous)
        matches = (contexts @ weights["frames"].T).gather(1, self._senses.frames[senses])
        scores = matches + weights["priors"][senses]
        for row, order in zip(rows, scores.argsort(descending=True, stable=True).tolist(), strict=True):
            ranked[row] = [ranked[row][at] for at in order if at < len(ranked[row])]
        return ranked

    def most_frequent(self, word: str) -> str | None:
        """The baseline that ignores context."""
        ids = {self._senses.all[at][1].frame: at for at in self._senses.of_word.get(word, [])}
        return max(ids, key=lambda frame: float(self._weights["frequencies"][ids[frame]]), default=None)


def context_vectors(targets: Sequence[Target], encoder: FrozenEncoder) -> Tensor:
    """The middle and last hidden states of each target's first token."""
    by_text = grouped((target.text, row) for row, target in enumerate(targets))
    texts = list(by_text)
    vectors = torch.zeros(len(targets), 2 * encoder.width)
    for batch, tokens, output in encoder.batches(texts, "reading contexts"):
        layers = output.hidden_states
        states = torch.cat([layers[len(layers) // 2], layers[-1]], -1).cpu()
        for place, text in enumerate(batch):
            for row in by_text[texts[text]]:
                # A target past the token limit is read from the start token, which sums up its text.
                vectors[row] = states[place, tokens.char_to_token(place, targets[row].start) or 0]
    return vectors
