"""From an exported encoder to the folder of the fast one."""

import json
from collections.abc import Callable
from itertools import filterfalse, repeat
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch

from todolite.core.facets.vocabulary import own_facets
from todolite.core.normalise import DEFAULT_LIST
from todolite.encoder.encoder import Encoder
from todolite.encoder.folder import CONFIG, FAST_KIND, TOKENIZER, WEIGHTS, read_tokenizer
from todolite.export.fast.teaching import split_vectors, train_student
from todolite.export.fast.token_vectors import sharpen, weighted, word_embeddings
from todolite.export.fast.transfer_set import Todo, TransferSet
from todolite.export.fast.vocabulary import INSIDE, train_vocabulary
from todolite.model.student import Student
from todolite.params import DistilParams
from todolite.training.own_facets import refit_head

# Between two stored values of a token's vector, in its root mean squares. They compress to 3 bits each.
STEP = 0.8
NOUN_SOURCES = ["wordnet", "wiktionary"]  # of the topics


def distil(
    teacher: Path,
    todos: pa.Table,
    facets: pa.Table,
    topics: pa.Table,
    is_held_out: Callable[[Todo], bool],
    params: DistilParams,
    folder: Path,
) -> None:
    """The texts of `topics` are shown with no list."""
    texts, is_noun = topics["text"].to_pylist(), pc.field("source").isin(NOUN_SOURCES)
    encoder = Encoder.load(teacher)
    config = dict(encoder.folder.config)
    config.update(kind=FAST_KIND, precision="fp32", read_inbox=True, pad_id=0)
    real = [
        *texts,
        *(
            text
            for column in ("description", "list")
            for text in todos[column][: params.examples].to_pylist()
        ),
    ]
    nouns = topics.filter(is_noun)["text"].to_pylist()
    vocabulary = train_vocabulary(real, nouns, encoder.runtime.tokenizer, params.vocabulary)
    folder.mkdir()
    vocabulary.save(str(folder / TOKENIZER), pretty=False)
    tokenizer = read_tokenizer(folder, config)

    tokens = sorted(ids := vocabulary.get_vocab(), key=ids.__getitem__)
    alone, words = [token.removeprefix(INSIDE) for token in tokens], list(filter(str.isalpha, tokens))
    transfer = TransferSet(todos, facets, words, params.examples, params.seed)
    unlisted = zip([*texts, *transfer.spliced(texts), *words[-params.examples :]], repeat(DEFAULT_LIST))
    examples = list(filterfalse(is_held_out, dict.fromkeys([*transfer.draw(), *unlisted])))
    # In one call, which encodes a word once although it is both a token and an example.
    labelled = encoder.encode(*zip(*zip(alone, repeat(DEFAULT_LIST)), *examples, strict=True))
    of_tokens, vectors = np.split(labelled, [len(alone)])
    if params.start == "embeddings":
        start = word_embeddings(teacher, alone)
    else:
        start = split_vectors(torch.from_numpy(of_tokens), config["facets"])[0]

    torch.manual_seed(params.seed)
    student = Student(weighted(start, vocabulary, real), config["facets"], params)
    train_student(student, tokenizer, examples, vectors, params)
    sharpen(student.word_embeddings.weight.data)
    for facet in own_facets(config["facets"]):
        own = facets.filter(pc.list_value_length(pc.field(facet)) > 0).to_pylist()
        refit_head(student, facet, own, tokenizer)

    np.savez_compressed(folder / WEIGHTS, allow_pickle=False, **runtime_weights(student.cpu(), vectors))
    (folder / CONFIG).write_text(json.dumps(config, indent=1))
    model_card = Path(__file__).with_name("model_card.md").read_text()
    (folder / "README.md").write_text(model_card.format(**config, examples=len(examples), tokens=len(tokens)))


@torch.no_grad()
def runtime_weights(student: Student, targets: np.ndarray, step: float = STEP) -> dict[str, np.ndarray]:
    """The weights, laid out for `FastRuntime`, and rounded so that they compress well."""
    words = student.gain * student.word_embeddings.weight
    steps = _rounded(step * words.square().mean(1, keepdim=True).sqrt()).clamp(min=1e-9)
    heads = list(student.facets.values())
    parts = split_vectors(torch.from_numpy(targets), student.facet_values)
    lengths = torch.stack([part.norm(dim=1).mean() for part in parts])
    description, name = student.hidden.weight.T.tensor_split([student.width])
    tensors = {
        "words": (words / steps).round().to(torch.int8),
        "word_steps": steps,
        "from_description": _rounded(description),
        "from_list": _rounded(name),
        "hidden_bias": student.hidden.bias,
        "out": _rounded(student.out.weight.T),
        "out_bias": student.out.bias,
        "facets": torch.cat([words[:0], *(head.get_parameter("weight") for head in heads)]).T,
        "facet_bias": torch.cat([lengths[:0], *(head.get_parameter("bias") for head in heads)]),
        "part_lengths": lengths / lengths.norm(),
    }
    return {name: tensor.detach().contiguous().numpy() for name, tensor in tensors.items()}


def _rounded(weights: torch.Tensor) -> torch.Tensor:
    """Still in fp32, but with two bytes of zeros in each number."""
    return weights.bfloat16().float()
