"""From a data set and a pretrained encoder to a checkpoint."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from transformers import AutoTokenizer

from todolite.model.checkpoint import save_checkpoint
from todolite.model.extractor import todo_encoder
from todolite.model.lite import Lite
from todolite.model.pretrained import FrozenEncoder, load_encoder
from todolite.model.tokens import TodoTokenizer
from todolite.params import EncoderParams, TrainParams
from todolite.training.examples import Examples
from todolite.training.lite_course import LiteCourse
from todolite.training.loop import train


def fit(
    dataset: pa.Table,
    facets: pa.Table,
    elements: pa.Table,
    base: Path,
    encoder: EncoderParams,
    params: TrainParams,
    folder: Path,
) -> pa.Table:
    """Write the checkpoint to `folder`, and return each epoch's losses."""
    torch.manual_seed(params.seed)
    pretrained = AutoTokenizer.from_pretrained(base)
    tokenizer = TodoTokenizer(pretrained.backend_tokenizer, encoder.max_tokens, pretrained.pad_token_id)

    def untuned(texts: Sequence[str]) -> np.ndarray:
        return FrozenEncoder(base, encoder.max_tokens).embed(texts, "anchoring")

    examples = Examples(dataset, facets, elements["element"].to_pylist(), tokenizer, untuned, params)
    reader = todo_encoder(load_encoder(base), examples.facets, params)
    model = Lite(
        reader,
        {task: targets.vocabulary for task, targets in examples.targets.items()},
        torch.from_numpy(np.stack(elements["embedding"].to_numpy())),
        torch.tensor(elements["weight"].to_pylist()),
        examples.description_words(len(reader.word_embeddings.weight))
        if params.task_weights.unigram
        else None,
        params,
    )
    history = train(LiteCourse(model, examples, params))
    card = {
        **encoder.model_dump(),
        "pad_id": pretrained.pad_token_id,
        "examples": len(examples.rows["train"]),
        "facets": examples.facets,
        "train": params.model_dump(),
    }
    save_checkpoint(folder, model, tokenizer, card)
    return pa.Table.from_pylist(history)
