"""The frame elements that the encoder learns to predict (paper, section 3.3.3)."""

import math
from collections import defaultdict

import pyarrow as pa

from todolite.labels.framenet.lexicon import Lexicon
from todolite.model.pretrained import FrozenEncoder


def element_table(lexicon: Lexicon, encoder: FrozenEncoder) -> pa.Table:
    """One row per element name under Event, defined as in the most general frame that has it."""
    uses = defaultdict(list)
    for frame, elements in lexicon.events.items():
        for element in elements:
            uses[element.name].append((frame, element.definition))
    names = sorted(uses)
    definitions = [uses[name][0][1] for name in names]
    table = pa.table(
        {
            "element": names,
            "definition": definitions,
            "defined_in": [uses[name][0][0] for name in names],
            "frames": [len(uses[name]) for name in names],
            "weight": rarity_weights([len(uses[name]) for name in names], len(lexicon.events)),
        }
    )
    return with_embeddings(table, encoder)


def with_embeddings(elements: pa.Table, encoder: FrozenEncoder) -> pa.Table:
    """The table with `encoder`'s embedding of each definition, in place of any other's."""
    elements = elements.select([name for name in elements.column_names if name != "embedding"])
    texts = [f"{row['element'].replace('_', ' ')}: {row['definition']}" for row in elements.to_pylist()]
    return elements.append_column(
        "embedding", pa.FixedSizeListArray.from_arrays(encoder.embed(texts).ravel(), encoder.width)
    )


def rarity_weights(frame_counts: list[int], frames: int) -> list[float]:
    """TF-IDF over the largest. An element occurs once in a frame, which leaves the smoothed IDF."""
    idf = [math.log((1 + frames) / (1 + count)) + 1 for count in frame_counts]
    return [value / max(idf) for value in idf]
