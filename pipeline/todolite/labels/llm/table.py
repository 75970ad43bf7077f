"""The language model's labels, as the other sources' stages read them."""

import pyarrow as pa

from todolite.core.grouping import grouped

SOURCE = "llm"
SCHEMA = pa.schema(dict.fromkeys(["description", "list", "kind", "label", "model"], pa.string()))


def labels_by_todo(table: pa.Table) -> dict[tuple[str, str], dict[str, str]]:
    """Each to-do's label of each kind."""
    rows = (((row["description"], row["list"]), (row["kind"], row["label"])) for row in table.to_pylist())
    return {todo: dict(own) for todo, own in grouped(rows).items()}
