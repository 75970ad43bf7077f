"""From an exported encoder to the folder of the fast one."""

import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from itertools import filterfalse, repeat
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
import torch
from tokenizers import Tokenizer
from torch import nn

from todolite.core.facets.vocabulary import own_facets
from todolite.core.normalise import DEFAULT_LIST
from todolite.encoder.checksums import verify
from todolite.encoder.encoder import Encoder
from todolite.encoder.folder import CONFIG, FAST_KIND, TOKENIZER, TORCH, WEIGHTS, read_config, read_tokenizer
from todolite.export.fast.student import split_vectors, train_student
from todolite.export.fast.token_vectors import token_vectors
from todolite.export.fast.transfer_set import Todo, TransferSet
from todolite.model.checkpoint import load_intent_encoder
from todolite.model.config import Architecture
from todolite.model.dan import DanEncoder
from todolite.model.runtime import load_vector
from todolite.params import DistilParams, TrainParams
from todolite.training.own_facets import refit_head

LARGEST_BYTE = 127


def distil(
    teacher: Path,
    todos: pa.Table,
    facets: pa.Table,
    texts: Sequence[str],
    is_held_out: Callable[[Todo], bool],
    params: DistilParams,
    folder: Path,
) -> None:
    """`texts` are those that the teacher learnt the topics of. They are shown with no list."""
    verify(teacher, TORCH)
    config, tuned = read_config(teacher), load_intent_encoder(teacher / TORCH)[0]
    drawn = TransferSet(todos, facets, _whole_words(teacher, config), params.examples, params.seed).draw()
    examples = list(filterfalse(is_held_out, dict.fromkeys([*drawn, *zip(texts, repeat(DEFAULT_LIST))])))
    vectors = Encoder.load(teacher).encode(*zip(*examples, strict=True))

    torch.manual_seed(params.seed)
    settings = TrainParams(
        dan_width=params.width,
        dropout=0.0,
        word_dropout=0.0,
        encoder_learning_rate=params.word_learning_rate,
        head_learning_rate=params.learning_rate,
        weight_decay=0.0,
        **params.model_dump(include={"epochs", "batch_size", "precision", "seed"}),
    )
    shape = Architecture(**settings.model_dump())
    config |= {"kind": FAST_KIND, "precision": "fp32", "read_inbox": True}
    tokenizer = read_tokenizer(teacher, config)
    if params.start == "embeddings":
        student = DanEncoder(tuned.word_embeddings.weight, config["facets"], shape)
    else:
        words = token_vectors(load_vector(teacher / TORCH), tokenizer, [todo[0] for todo in examples])
        student = DanEncoder(words, config["facets"], shape, with_max=False)
        nn.init.zeros_(student.out.weight)  # so that it starts as the mean of those vectors
    train_student(student, tokenizer, examples, vectors, settings)
    for facet in own_facets(config["facets"]):
        labelled = facets.filter(pc.list_value_length(pc.field(facet)) > 0).to_pylist()
        refit_head(student, facet, labelled, tokenizer, prefix=" ")  # as in `train_student`

    folder.mkdir()
    np.savez(folder / WEIGHTS, allow_pickle=False, **runtime_weights(student.cpu(), vectors))
    shutil.copyfile(teacher / TOKENIZER, folder / TOKENIZER)
    (folder / CONFIG).write_text(json.dumps(config, indent=1))
    model_card = Path(__file__).with_name("model_card.md").read_text()
    (folder / "README.md").write_text(model_card.format(**config, examples=len(examples)))


def _whole_words(teacher: Path, config: Mapping[str, Any]) -> list[str]:
    tokenizer = Tokenizer.from_file(str(teacher / TOKENIZER))
    tokens = map(str.strip, tokenizer.decode_batch([[at] for at in range(tokenizer.get_vocab_size())]))
    word = regex.compile(
        r"[\p{Ll}\p{Lo}\p{M}]+" if read_tokenizer(teacher, config).is_multilingual else "[a-z]+"
    )
    return list(dict.fromkeys(filter(word.fullmatch, tokens)))


@torch.no_grad()
def runtime_weights(student: DanEncoder, targets: np.ndarray) -> dict[str, np.ndarray]:
    """The weights, laid out for `FastRuntime`."""
    words = student.adapter(student.word_embeddings.weight)
    steps = words.abs().amax(1, keepdim=True).clamp(min=1e-9) / LARGEST_BYTE
    heads = list(student.facets.values())
    parts = split_vectors(torch.from_numpy(targets), student.facet_values)
    lengths = torch.stack([part.norm(dim=1).mean() for part in parts])
    description, name = student.projection.weight.T.tensor_split([-2 * student.width])
    tensors = {
        "words": (words / steps).round().to(torch.int8),
        "word_steps": steps,
        "from_description": description,
        "from_list": name,
        "hidden_bias": student.projection.bias,
        "out": student.out.weight.T,
        "out_bias": student.out.bias,
        "facets": torch.cat([words[:0], *(head.get_parameter("weight") for head in heads)]).T,
        "facet_bias": torch.cat([lengths[:0], *(head.get_parameter("bias") for head in heads)]),
        "part_lengths": lengths / lengths.norm(),
    }
    return {name: tensor.detach().contiguous().numpy() for name, tensor in tensors.items()}
