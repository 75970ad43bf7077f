"""From a data set and a pretrained encoder to a checkpoint."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import torch
from pyarrow import csv
from transformers import AutoConfig, AutoTokenizer

from todolite.core.facets.vocabulary import own_facets
from todolite.encoder.tokens import TodoTokenizer
from todolite.model.checkpoint import save_checkpoint
from todolite.model.config import Architecture, CheckpointConfig
from todolite.model.extractor import IntentEncoder, todo_encoder
from todolite.model.lite import Lite
from todolite.model.pretrained import FrozenEncoder, load_encoder
from todolite.params import EncoderParams, TrainParams
from todolite.store import TableLike
from todolite.training import processes
from todolite.training.examples import Examples
from todolite.training.list_batches import SOURCES, ListBatches
from todolite.training.lite_trainer import list_trainer, lite_trainer
from todolite.training.loop import train
from todolite.training.own_facets import refit_head
from todolite.training.partitioning import facet_columns, write_blocks
from todolite.training.topics import Topics


class Labels(NamedTuple):
    """The tables that an encoder is trained on. The last two are read only if their task has a weight."""

    dataset: TableLike
    facets: TableLike
    elements: pa.Table
    topics: Path
    lists: Path


def fit(
    labels: Labels,
    base: Path,
    encoder: EncoderParams,
    params: TrainParams,
    folder: Path,
    resume_from: Path | None = None,
    curves: Path | None = None,
    before: Path | None = None,
) -> pa.Table:
    """Write the checkpoint to `folder`, and each task's losses by step to `curves`. Return each epoch's.

    `before` gets the model as it was before its last lists: the user's, or the starter's if there are none.
    """
    torch.manual_seed(params.seed)
    pretrained = AutoTokenizer.from_pretrained(base)
    tokenizer = TodoTokenizer(
        pretrained.backend_tokenizer, encoder.max_tokens, pretrained.pad_token_id, params.read_inbox
    )
    if params.special_tokens == "fewest":
        tokenizer.end_pairs_open()
    weights, width = params.task_weights, AutoConfig.from_pretrained(base).hidden_size
    topics = Topics(pq.read_table(labels.topics), width) if weights.topic else None
    with TemporaryDirectory(dir=folder.parent) as scratch:
        texts = topics.texts if topics else []
        blocks = write_blocks(labels.dataset, labels.facets, bool(weights.facets), Path(scratch), texts)
        elements = labels.elements["element"].to_pylist()
        own = own_facets(facet_columns(labels.facets))
        examples = Examples(blocks, elements, tokenizer, _untuned(base, encoder), params, topics, own)
        model = lite_model(base, examples, labels.elements, params)
        if isinstance(model.encoder, IntentEncoder) and model.encoder.layers:
            sample = next(examples.batches("train", params.batch_size, np.random.default_rng(params.seed)))
            model.encoder.layers.fit_start(model.encoder.transformer, sample.ids, sample.mask)
        if topics:
            topics.fit_head(model, tokenizer)
        if processes.rank():
            torch.manual_seed(params.seed + processes.rank())  # for dropout of its own
        card = CheckpointConfig(
            **encoder.model_dump(),
            pad_id=pretrained.pad_token_id,
            examples=sum(examples.sizes["train"]),
            facets=examples.facets,
            train=Architecture(**params.model_dump(exclude={"precision"})),
        )

        def save(target: Path) -> None:
            with torch.random.fork_rng():  # so that saving leaves the training that follows as it would be
                finished = deepcopy(model)
                for facet in own_facets(examples.facets):
                    refit_head(finished.encoder, facet, examples.labelled(facet), tokenizer)
            save_checkpoint(target, finished, tokenizer, card)

        history = train(trainer := lite_trainer(model, examples, params), resume_from)
        points = trainer.curve
        sources = SOURCES if weights.lists else ()
        phases = [
            *filter(len, (ListBatches(labels.lists, name, tokenizer, topics, params) for name in sources))
        ]
        for lists in phases:
            if before and lists is phases[-1]:
                save(before)
            trainer = list_trainer(model, examples, lists, params)
            [last] = train(trainer, resume_from and resume_from.with_suffix(f".{lists.source}"))
            history.append(last | {"epoch": len(history) + 1})
            points += [point | {"step": points[-1]["step"] + point["step"]} for point in trainer.curve]
        if before and not phases:
            save(before)
        save(folder)
    if curves:
        csv.write_csv(pa.Table.from_pylist(points), curves)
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
