"""Join the labels of each to-do, balance specified and under-specified ones, and split."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from todolite.errors import TodoliteError
from todolite.hashing import text_hash
from todolite.params import DatasetParams

Row = dict[str, Any]

_TEXTS = pa.list_(pa.string())
SCHEMA = pa.schema(
    {
        "description": pa.string(),
        "list": pa.string(),
        "split": pa.string(),
        "specified": pa.bool_(),
        "weight": pa.float32(),
        "confidences": pa.list_(pa.float32()),  # of the completions
        **dict.fromkeys(["completions", "needs", "intents", "core_elements", "noncore_elements"], _TEXTS),
    }
)


def build_dataset(
    todos: pa.Table,
    parsed: pa.Table,
    completions: pa.Table,
    commonsense: pa.Table,
    frames: pa.Table,
    params: DatasetParams,
) -> tuple[pa.Table, Counter[str]]:
    joined = _join(parsed, completions, commonsense, frames)
    rows = _balance(joined, params)
    _split(rows, params)
    dropped = Counter(no_completion=len(todos) - len(joined), balanced_out=len(joined) - len(rows))
    return pa.Table.from_pylist(rows, SCHEMA), dropped


def _join(parsed: pa.Table, completions: pa.Table, commonsense: pa.Table, frames: pa.Table) -> list[Row]:
    labels: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in commonsense.select(["text", "relation", "generation"]).to_pylist():
        labels[row["text"], row["relation"]].append(row["generation"])
    for row in frames.to_pylist():
        labels[row["text"], "core"] += row["core_elements"]
        labels[row["text"], "noncore"] += row["noncore_elements"]
    with_verb = set(parsed.filter(parsed["verb"].is_valid())["text"].to_pylist())
    by_todo: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for row in completions.to_pylist():
        by_todo[row["description"], row["list"]][row["completion"]] = row["confidence"]

    def union(texts: Iterable[str], kind: str) -> list[str]:
        return list(dict.fromkeys(label for text in texts for label in labels.get((text, kind), [])))

    return [
        {
            "description": description,
            "list": list_name,
            "specified": description in with_verb,
            "completions": list(texts),
            "confidences": list(texts.values()),
            "needs": union(texts, "xNeed"),
            "intents": union(texts, "xIntent"),
            "core_elements": sorted(core := union(texts, "core")),
            "noncore_elements": sorted(set(union(texts, "noncore")).difference(core)),
        }
        for (description, list_name), texts in by_todo.items()
    ]


def _balance(rows: list[Row], params: DatasetParams) -> list[Row]:
    """Give each kind half of the total weight. `sample` drops rows to get there, as the paper does."""
    kinds = [
        kind for specified in (True, False) if (kind := [r for r in rows if r["specified"] == specified])
    ]
    if not kinds:
        return []
    cap = max(1, params.max_examples // len(kinds))
    if params.balance == "sample":
        cap = min(cap, *map(len, kinds))
    sampler = random.Random(params.seed)
    kinds = [sampler.sample(kind, min(cap, len(kind))) for kind in kinds]
    share = sum(map(len, kinds)) / len(kinds)
    weighted = [row | {"weight": share / len(kind)} for kind in kinds for row in kind]
    return sorted(weighted, key=lambda row: (row["description"], row["list"]))


def _split(rows: list[Row], params: DatasetParams) -> None:
    descriptions = sorted({row["description"] for row in rows}, key=lambda d: text_hash(f"{params.seed} {d}"))
    if len(descriptions) < 2:
        raise TodoliteError(
            "Fewer than two to-dos have a completion, which is too few to train on. "
            "Add to-dos, or add `starter` to `ingest.datasets` in params.yaml."
        )
    size = max(1, min(params.max_validation, int(len(descriptions) * params.validation_share)))
    validation = set(descriptions[:size])
    for row in rows:
        row["split"] = "validation" if row["description"] in validation else "train"
