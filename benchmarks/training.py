"""Training speed, as a ratio to the same model run plainly on the same to-dos.

Run it in a finished project: python path/to/benchmarks/training.py

Plainly means fp32, random batches padded to their longest, and decoders that score the whole vocabulary.
"""

import time
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import torch

from todolite.engine.params_file import load_params
from todolite.model.heads import Decoder
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import LABELS
from todolite.training.fit import untrained
from todolite.training.lite_trainer import lite_trainer
from todolite.training.loop import steps

VOCABULARY = 30_522  # of MiniLM and BERT
WARM_UP, BATCHES = 1, {"plain": 8, "todolite": 24}


def random_batches(lengths, size, random):
    return np.split(random.permutation(len(lengths)), range(size, len(lengths), size))


def whole_vocabulary(width, used, dropout):
    return Decoder(width, torch.arange(VOCABULARY), dropout)


def main() -> None:
    params, rates = load_params(), {}
    base = pretrained_folder(params.encoder.base, "encoder.base")
    for name, batches in BATCHES.items():
        with TemporaryDirectory() as scratch, ExitStack() as changes:
            if name == "plain":
                changes.enter_context(patch("todolite.training.examples.shuffled_batches", random_batches))
                changes.enter_context(patch("todolite.model.hardware.can_look_at", lambda tensor: False))
                changes.enter_context(patch("todolite.training.tasks.generation.Decoder", whole_vocabulary))
            settings = params.train.model_copy(update={"precision": "fp32"} if name == "plain" else {})
            model, examples, _ = untrained(LABELS, base, params.encoder, settings, Path(scratch))
            trainer = lite_trainer(model, examples, settings)
            stream = (
                sum(losses.values()).item()
                for _, losses in steps(trainer, params.train.epochs, np.random.default_rng(0))
            )
            list(islice(stream, WARM_UP))
            started = time.perf_counter()
            rates[name] = (
                len(list(islice(stream, batches))) * params.train.batch_size / (time.perf_counter() - started)
            )
        print(f"{name}: {rates[name]:.0f} to-dos/s ({rates[name] / rates['plain']:.1f}x)")


if __name__ == "__main__":
    main()
