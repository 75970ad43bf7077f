"""From a data set and a pretrained encoder to a checkpoint."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import torch
from transformers import AutoTokenizer

from todolite.encoder.tokens import TodoTokenizer
from todolite.model.checkpoint import save_checkpoint
from todolite.model.extractor import todo_encoder
from todolite.model.lite import Lite
from todolite.model.pretrained import FrozenEncoder, load_encoder
from todolite.params import EncoderParams, TrainParams
from todolite.store import TableLike
from todolite.training import processes
from todolite.training.examples import Examples
from todolite.training.lite_trainer import lite_trainer
from todolite.training.loop import train
from todolite.training.partitioning import write_blocks


def fit(
    dataset: TableLike,
    facets: TableLike,
    elements: pa.Table,
    base: Path,
    encoder: EncoderParams,
    params: TrainParams,
    folder: Path,
    resume_from: Path | None = None,
) -> pa.Table:
    """Write the checkpoint to `folder`, and return each epoch's losses."""
    torch.manual_seed(params.seed)
    pretrained = AutoTokenizer.from_pretrained(base)
    tokenizer = TodoTokenizer(pretrained.backend_tokenizer, encoder.max_tokens, pretrained.pad_token_id)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        blocks = write_blocks(dataset, facets, bool(params.task_weights.facets), Path(scratch))
        examples = Examples(
            blocks, elements["element"].to_pylist(), tokenizer, _untuned(base, encoder), params
        )
        model = lite_model(base, examples, elements, params)
        if processes.rank():
            torch.manual_seed(params.seed + processes.rank())  # for dropout of its own
        history = train(lite_trainer(model, examples, params), resume_from)
    card = {
        **encoder.model_dump(),
        "pad_id": pretrained.pad_token_id,
        "examples": sum(examples.sizes["train"]),
        "facets": examples.facets,
        "train": params.model_dump(exclude={"precision"}),  # the weights are fp32 in any case
    }
    save_checkpoint(folder, model, tokenizer, card)
    return pa.Table.from_pylist(history)


def lite_model(base: Path, examples: Examples, elements: pa.Table, params: TrainParams) -> Lite:
    encoder = todo_encoder(load_encoder(base), examples.facets, params)
    return Lite(
        encoder,
        {task: targets.vocabulary for task, targets in examples.targets.items()},
        torch.from_numpy(np.stack(elements["embedding"].to_numpy())),
        torch.tensor(elements["weight"].to_pylist()),
        examples.description_words(len(encoder.word_embeddings.weight))
        if params.task_weights.unigram
        else None,
        params,
    )


def _untuned(base: Path, encoder: EncoderParams) -> Callable[[Sequence[str]], np.ndarray]:
    load = cache(lambda: FrozenEncoder(base, encoder.max_tokens))
    return lambda texts: load().embed(texts, "anchoring")
