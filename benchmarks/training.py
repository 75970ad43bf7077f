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

from todolite.encoder.tokens import TodoTokenizer
from todolite.engine.artifacts import read_table
from todolite.engine.params_file import load_params
from todolite.resources.hub import pretrained_folder
from todolite.stages import paths
from todolite.training.examples import Examples
from todolite.training.fit import lite_model
from todolite.training.lite_trainer import lite_trainer
from todolite.training.loop import steps
from todolite.training.partitioning import write_blocks
from todolite.training.topics import Topics

WARM_UP, BATCHES = 1, {"plain": 8, "todolite": 24}


def random_batches(lengths, size, random):
    return np.split(random.permutation(len(lengths)), range(size, len(lengths), size))


def main() -> None:
    params, elements, rates = load_params(), read_table(paths.FRAME_ELEMENTS), {}
    base = pretrained_folder(params.encoder.base, "encoder.base")
    tokenizer = TodoTokenizer.load(
        base / "tokenizer.json", params.encoder.max_tokens, 0, params.train.read_inbox
    )
    weights, width = params.train.task_weights, len(elements["embedding"][0])
    topics = Topics(read_table(paths.TOPICS), width) if weights.topic else None

    def anchors(texts):  # their values do not change the speed
        return np.ones((len(texts), width), np.float32)

    for name, batches in BATCHES.items():
        with TemporaryDirectory() as scratch, ExitStack() as changes:
            texts, names = topics.texts if topics else [], elements["element"].to_pylist()
            blocks = write_blocks(paths.DATASET, paths.FACETS, bool(weights.facets), Path(scratch), texts)
            examples = Examples(blocks, names, tokenizer, anchors, params.train, topics)
            if name == "plain":
                changes.enter_context(patch("todolite.training.examples.shuffled_batches", random_batches))
                changes.enter_context(patch("todolite.model.hardware.can_look_at", lambda tensor: False))
                for targets in examples.targets.values():
                    targets.vocabulary = torch.arange(tokenizer._tokenizer.get_vocab_size())
            settings = params.train.model_copy(update={"precision": "fp32"} if name == "plain" else {})
            trainer = lite_trainer(lite_model(base, examples, elements, settings), examples, settings)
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
