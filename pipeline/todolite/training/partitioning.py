"""Join the data set with the facets, and partition the rows into files that each fit in memory."""

import math
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from todolite.store import Store, TableLike

BLOCK_ROWS = 32_768

# The corpus comes first, and then the starter's examples that it lacks, which have facets alone.
_JOINED = """
CREATE TABLE examples AS
SELECT *, row_number() OVER (ORDER BY NOT in_corpus, description, list) AS row_id FROM (
    SELECT description, list, split, true AS in_corpus FROM dataset
    UNION ALL SELECT description, list, 'train', false FROM facets ANTI JOIN dataset USING (description, list)
    WHERE $with_starter AND source = 'starter'
    AND description NOT IN (SELECT description FROM dataset WHERE split = 'validation')
)
"""
_PARTITIONED = """
SELECT if(examples.split = 'validation', 0, row_id % $blocks) AS block, examples.* EXCLUDE (row_id),
    dataset.* EXCLUDE (description, list, split), facets.* EXCLUDE (description, list)
FROM examples LEFT JOIN dataset USING (description, list) LEFT JOIN facets USING (description, list)
ORDER BY block, row_id
"""


def write_blocks(dataset: TableLike, facets: TableLike, with_starter: bool, folder: Path) -> list[Path]:
    """Each block takes every n-th row, so it is a fair sample. The first also has the validation rows."""
    store = Store(folder / "spill")
    store.add(dataset=dataset, facets=facets)
    store.run(_JOINED, with_starter=with_starter)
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
