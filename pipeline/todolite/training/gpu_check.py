"""Check the GPU training path, and project the time of the paper's run. It downloads nothing.

python -m todolite.training.gpu_check
"""

import gc
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from torch.nn.functional import cosine_similarity
from transformers import AutoModel, BertConfig, PreTrainedTokenizerFast

from todolite.model.hardware import autocast, best_device, has_native_bf16
from todolite.model.multitask import Batch, MultiTask
from todolite.params import EncoderParams, TaskWeights, TrainParams
from todolite.training import processes
from todolite.training.fit import untrained
from todolite.training.lite_trainer import lite_trainer
from todolite.training.loading import moved
from todolite.training.loop import Trainer, steps

PAPER_EXAMPLES, ELEMENTS = 2_000_000, 538
COMPARED = (
    "encoder.transformer.embeddings.LayerNorm.weight",
    "decoders.need.gru.weight_ih_l0",
    "gile.out.weight",
)
MIN_COSINE = 0.98
PAPER = TrainParams(
    task_weights=TaskWeights(
        need=1.0, intent=1.0, need_match=0.0, intent_match=0.0, facets=0.0, topic=0.0, lists=0.0
    ),
    read_inbox=True,
    special_tokens="all",
    encoder_dropout=True,
    use_confidence=False,
    verb_to_list=0.0,
    list_dropout=0.0,
    epochs=15,
    frozen_epochs=5,
    freeze_embeddings=False,
    batch_size=256,
    accumulate=8,
    frozen_learning_rate=0.001,
    encoder_learning_rate=0.00001,
    head_learning_rate=0.00001,
)
# The mean number of tokens in each kind of text. The words are random, since speed depends on lengths alone.
LENGTHS = {"description": 3, "list": 1.5, "completions": 5, "needs": 4.5, "intents": 4.5}


def check(config: BertConfig, params: TrainParams, warm_up: int, timed: int) -> list[str]:
    """Train for so many batches in each phase. On a GPU, a step that waits for the host raises an error."""
    device, random = best_device(), np.random.default_rng(0)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _write_base(folder, config)
        labels = _write_labels(folder, config, (warm_up + timed) * params.batch_size)
        model, examples, _ = untrained(labels, folder, EncoderParams(), params, folder)
        batch = next(examples.batches("train", 16, random))
        on_cpu = _gradients(model, batch)
        trainer = lite_trainer(model, examples, params)
        on_device = _gradients(model, moved(batch, device))
        for name, expected in on_cpu.items():
            if not cosine_similarity(on_device[name], expected, 0) > MIN_COSINE:
                raise ArithmeticError(f"The gradient of {name} is not the CPU's.")

        started = time.perf_counter()
        loaded = sum(len(each.ids) for each in examples.batches("train", params.batch_size, random))
        loaded_rate = loaded / (time.perf_counter() - started)
        frozen, tuned = (
            _rate(trainer, epoch, warm_up, timed) * params.batch_size for epoch in (1, params.epochs)
        )
    phases = (params.frozen_epochs, frozen), (params.epochs - params.frozen_epochs, tuned)
    seconds = sum(PAPER_EXAMPLES * epochs / min(rate, loaded_rate) for epochs, rate in phases)
    return [
        f"The gradients agree with the CPU's. bf16: {has_native_bf16(device)}. "
        f"Fused AdamW: {trainer.optimizer.defaults['fused']}.",
        f"To-dos a second: {frozen:,.0f} with the transformer frozen, and {tuned:,.0f} with it tuned.",
        f"The loader makes {loaded_rate:,.0f} a second.",
        f"Projected for {PAPER_EXAMPLES:,} examples and {params.epochs} epochs: {seconds / 60:,.0f} minutes.",
    ]


def _gradients(model: MultiTask, batch: Batch) -> dict[str, torch.Tensor]:
    """Those of a weight in each part, without dropout."""
    for module in model.eval().modules():
        if isinstance(module, torch.nn.GRU):  # cuDNN's has no gradients in evaluation mode
            module.train().dropout = 0.0
    weights = {name: model.get_parameter(name) for name in COMPARED}
    with autocast(batch.ids.device, "auto" if batch.ids.is_cuda else "fp32"):
        loss = torch.stack(list(model(batch).values())).sum()
    gradients = torch.autograd.grad(loss, list(weights.values()))
    return {name: each.flatten().cpu() for name, each in zip(weights, gradients, strict=True)}


def _rate(trainer: Trainer, epoch: int, warm_up: int, timed: int) -> float:
    stream = steps(trainer, epoch, np.random.default_rng(0))
    [*_, (_, losses)] = islice(stream, warm_up)
    (loss := torch.stack(list(losses.values())).sum()).item()  # which waits for the GPU
    started = time.perf_counter()
    # Several processes do tell the host which weights had a gradient.
    if is_watched := loss.is_cuda and processes.count() == 1:
        torch.cuda.set_sync_debug_mode("error")
    [*_, (_, losses)] = stream
    if is_watched:
        torch.cuda.set_sync_debug_mode("default")
    if not torch.stack(list(losses.values())).sum().isfinite():
        raise ArithmeticError("The loss is not finite.")
    return timed / (time.perf_counter() - started)


def _write_base(folder: Path, config: BertConfig) -> None:
    """Random weights, and a tokenizer whose words are their own ids."""
    tokenizer = Tokenizer(models.WordLevel({str(at): at for at in range(config.vocab_size)}, "0"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("2", 2), ("1", 1))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="0").save_pretrained(folder)
    AutoModel.from_config(config).save_pretrained(folder)


def _write_labels(folder: Path, config: BertConfig, rows: int) -> dict[str, Path]:
    random, elements = np.random.default_rng(0), list(map(str, range(ELEMENTS)))

    def cells(column: str) -> list[object]:
        lengths = 1 + random.poisson(LENGTHS[column] - 1, rows)
        texts = (" ".join(map(str, random.integers(3, config.vocab_size, length))) for length in lengths)
        return [[text] if column.endswith("s") else text for text in texts]

    same = {"split": "train", "weight": 1.0, "confidences": [1.0]}
    same |= {"core_elements": elements[:3], "noncore_elements": elements[3:15]}
    embeddings = list(random.standard_normal((ELEMENTS, config.hidden_size), np.float32))
    tables = {
        "dataset": {name: cells(name) for name in LENGTHS} | {name: [same[name]] * rows for name in same},
        "frame_elements": {"element": elements, "weight": [1.0] * ELEMENTS, "embedding": embeddings},
        "facets": {name: [""] for name in ("description", "list", "source", "topic")}
        | {"action": [["buy"]], "held_out": [True]},
    }
    for name, columns in tables.items():
        pq.write_table(pa.table(columns), folder / name)
    return {name: folder / name for name in tables}


if __name__ == "__main__":
    if best_device().type != "cuda":
        sys.exit("Error: torch finds no GPU that it can use. Install its CUDA build, and check `nvidia-smi`.")
    gc.set_threshold(200_000)  # as the `todolite` command does
    with processes.joined():
        report = check(BertConfig(), PAPER, warm_up=32, timed=256)
        if not processes.rank():
            print(f"{processes.count()} x {torch.cuda.get_device_name()}", *report, sep="\n")
