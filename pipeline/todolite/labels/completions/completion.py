"""What every source of completions hands over."""

from typing import NamedTuple

import pyarrow as pa


class Completion(NamedTuple):
    completion: str
    verb: str | None
    source: str
    confidence: float
    evidence: str


SCHEMA = pa.schema(
    {
        **dict.fromkeys(["description", "list", "completion", "verb", "source"], pa.string()),
        "rank": pa.int16(),
        "confidence": pa.float32(),
        "evidence": pa.string(),
    }
)


def main_verbs(completions: pa.Table) -> dict[str, str | None]:
    """Each distinct completion, with its main verb."""
    return dict(zip(completions["completion"].to_pylist(), completions["verb"].to_pylist(), strict=True))
