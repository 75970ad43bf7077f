"""Join the tasks' labels into one table of examples, in files that each fit in memory."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from todolite.store import Store

BLOCK_ROWS = 32_768

_CORPUS = "CREATE TABLE examples AS SELECT description, list, split, true AS in_corpus FROM dataset"
_ADDED = """
INSERT INTO examples SELECT DISTINCT description, list, 'train', false
FROM ({}) ANTI JOIN examples USING (description, list)
WHERE description NOT IN (SELECT description FROM dataset WHERE split = 'validation')
"""
_JOINED = """
SELECT if(split = 'validation', 0, row_id % $blocks) AS block, * EXCLUDE (row_id)
FROM (SELECT *, row_number() OVER (ORDER BY NOT in_corpus, description, list) AS row_id FROM examples)
LEFT JOIN (SELECT * EXCLUDE (split) FROM dataset) USING (description, list) {}
ORDER BY block, row_id
"""


class Mixture:
    """Each block takes every n-th row, so it is a fair sample. The first also has the validation rows."""

    def __init__(
        self, labels: Mapping[str, Path], columns: Mapping[str, str], examples: Iterable[str], folder: Path
    ) -> None:
        """The data set is joined with each query of `columns`, and gains the to-dos of each of `examples`.

        The queries read `labels` by name, and a task's columns as `<task>_columns`.
        """
        store = Store(folder / "spill")
        store.add(**labels)
        for task, query in columns.items():
            store.run(f"CREATE TABLE {task}_columns AS {query}")
        for statement in (_CORPUS, *map(_ADDED.format, examples)):
            store.run(statement)
        joins = " ".join(f"LEFT JOIN {task}_columns USING (description, list)" for task in columns)
        chunks = store.tables(_JOINED.format(joins), blocks=math.ceil(store.count("examples") / BLOCK_ROWS))
        parts = (
            (block, chunk.filter(pc.field("block") == block))
            for chunk in chunks
            for block in chunk["block"].unique().to_pylist()
        )
        self.files = list[Path]()
        self.sizes: dict[str, list[int]] = {"train": [], "validation": []}  # of each file
        for block, own in groupby(parts, lambda part: part[0]):
            self.files.append(folder / f"{block}.parquet")
            pq.write_table(table := pa.concat_tables(each for _, each in own), self.files[-1])
            for split, sizes in self.sizes.items():
                sizes.append(pc.sum(pc.equal(table["split"], split)).as_py())

    def read(self, *columns: str) -> Iterator[pa.Table]:
        return (pq.read_table(file, columns=list(columns)) for file in self.files)

    def distinct(self, column: str) -> Iterator[list[str]]:
        """Each block's values of a column of lists."""
        return (pc.list_flatten(table[column]).unique().to_pylist() for table in self.read(column))
