"""Join the data set with the facets, and partition the rows into files that each fit in memory."""

import math
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from todolite.core.facets.vocabulary import facet_names
from todolite.core.normalise import DEFAULT_LIST
from todolite.store import Store, TableLike

BLOCK_ROWS = 32_768

# A to-do has a row for each source, and each facet is in one of them. Older tables have no `held_out`.
_FACETS = """
CREATE TABLE facets AS
SELECT description, list, {}, arg_max(topic, len(action)) AS topic, bool_or(source != 'verb') AS is_example
FROM (FROM by_source UNION ALL BY NAME (SELECT true AS held_out))
WHERE held_out IS NOT true GROUP BY description, list
"""
# The corpus comes first, then the facets' examples that it lacks, and then the texts with a topic alone.
_JOINED = """
CREATE TABLE examples AS
WITH labelled AS (
    SELECT description, list, split, true AS in_corpus FROM dataset
    UNION ALL SELECT description, list, 'train', false FROM facets ANTI JOIN dataset USING (description, list)
    WHERE $with_examples AND is_example
    AND description NOT IN (SELECT description FROM dataset WHERE split = 'validation')
)
SELECT *, row_number() OVER (ORDER BY NOT in_corpus, description, list) AS row_id FROM (
    FROM labelled
    UNION ALL SELECT text, $inbox, 'train', false FROM texts ANTI JOIN labelled ON text = description
)
"""
_PARTITIONED = """
SELECT if(examples.split = 'validation', 0, row_id % $blocks) AS block, examples.* EXCLUDE (row_id),
    dataset.* EXCLUDE (description, list, split), facets.* EXCLUDE (description, list, is_example)
FROM examples LEFT JOIN dataset USING (description, list) LEFT JOIN facets USING (description, list)
ORDER BY block, row_id
"""


def facet_columns(facets: TableLike) -> list[str]:
    return facet_names(facets.column_names if isinstance(facets, pa.Table) else pq.read_schema(facets).names)


def write_blocks(
    dataset: TableLike, facets: TableLike, with_examples: bool, folder: Path, texts: Sequence[str] = ()
) -> list[Path]:
    """Each block takes every n-th row, so it is a fair sample. The first also has the validation rows."""
    store = Store(folder / "spill")
    store.add(dataset=dataset, by_source=facets, texts=pa.table({"text": pa.array(texts, pa.string())}))
    names = facet_columns(facets)  # which `as_name` has made plain words
    store.run(_FACETS.format(", ".join(f'max("{name}") AS "{name}"' for name in names)))
    store.run(_JOINED, with_examples=with_examples, inbox=DEFAULT_LIST)
    chunks = store.tables(_PARTITIONED, blocks=math.ceil(store.count("examples") / BLOCK_ROWS))
    parts = (
        (block, chunk.filter(pc.field("block") == block))
        for chunk in chunks
        for block in chunk["block"].unique().to_pylist()
    )
    files = []
    for block, own in groupby(parts, lambda part: part[0]):
        files.append(folder / f"{block}.parquet")
        pq.write_table(pa.concat_tables(table for _, table in own), files[-1])
    return files
