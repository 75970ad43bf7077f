"""The frame elements that the encoder learns to predict (paper, section 3.3.3)."""

import math
from collections.abc import Mapping, Sequence

import pyarrow as pa

from todolite.core.grouping import grouped
from todolite.labels.framenet.lexicon import Element
from todolite.model.pretrained import FrozenEncoder


def element_table(events: Mapping[str, Sequence[Element]], encoder: FrozenEncoder) -> pa.Table:
    """One row per element name under Event, defined as in the most general frame that has it."""
    uses = grouped((each.name, (frame, each.definition)) for frame, own in events.items() for each in own)
    names = sorted(uses)
    counts = [len(uses[name]) for name in names]
    table = pa.table(
        {
            "element": names,
            "definition": [uses[name][0][1] for name in names],
            "defined_in": [uses[name][0][0] for name in names],
            "frames": counts,
            "weight": rarity_weights(counts, len(events)),
        }
    )
    return with_embeddings(table, encoder)


def with_embeddings(elements: pa.Table, encoder: FrozenEncoder) -> pa.Table:
    """The table with `encoder`'s embedding of each definition, in place of any other's."""
    elements = elements.select([name for name in elements.column_names if name != "embedding"])
    texts = [f"{row['element'].replace('_', ' ')}: {row['definition']}" for row in elements.to_pylist()]
    vectors = pa.FixedSizeListArray.from_arrays(encoder.embed(texts).ravel(), encoder.width)
    return elements.append_column("embedding", vectors)


def rarity_weights(frame_counts: list[int], frames: int) -> list[float]:
    """TF-IDF over the largest. An element occurs once in a frame, which leaves the smoothed IDF."""
    idf = [math.log((1 + frames) / (1 + count)) + 1 for count in frame_counts]
    return [value / max(idf) for value in idf]
