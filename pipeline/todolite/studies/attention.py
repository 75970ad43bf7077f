"""How much the intent extractor takes from each list's name (paper, table 7)."""

import numpy as np
import pyarrow as pa
import torch

from todolite.core.grouping import grouped
from todolite.encoder.tokens import LIST, TodoTokenizer
from todolite.model.extractor import IntentEncoder, TodoEncoder

MIN_TODOS, MAX_TODOS = 18, 256  # on a list
SCHEMA = pa.schema({"list": pa.string(), "todos": pa.int64(), "score": pa.float64(), "error": pa.float64()})


@torch.no_grad()
def list_attention(todos: pa.Table, encoder: TodoEncoder, tokenizer: TodoTokenizer) -> pa.Table:
    """Attention times norm, per token of the name, as a share of that of all the tokens. Lowest first."""
    if not isinstance(encoder, IntentEncoder):  # a DAN has no attention
        return SCHEMA.empty_table()
    on_list = grouped((todo["list"], todo["description"]) for todo in todos.to_pylist())
    rows = []
    for name, descriptions in on_list.items():
        if len(descriptions) < MIN_TODOS:
            continue
        sample = np.random.default_rng(0).permutation(descriptions)[:MAX_TODOS].tolist()
        padded = tokenizer.pad(tokenizer.encode(sample, [name] * len(sample)))
        ids, mask, types = map(torch.from_numpy, padded)
        norms, in_name = encoder.contributions(ids, mask, types)[0].norm(dim=-1), types == LIST
        shares = (norms * in_name).sum(1) / in_name.sum(1).clamp(min=1) / norms.sum(1)
        error = shares.std().item() / len(sample) ** 0.5
        rows.append({"list": name, "todos": len(descriptions), "score": shares.mean().item(), "error": error})
    return pa.Table.from_pylist(rows, SCHEMA).sort_by("score")
