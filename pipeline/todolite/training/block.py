"""One block of examples in memory, with its labels as arrays."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


class Block:
    def __init__(
        self,
        table: pa.Table,
        facets: Mapping[str, Sequence[str]],
        elements: Sequence[str],
        use_confidence: bool,
    ) -> None:
        self._table = table.combine_chunks()
        worded = [name for name in ("description", "list", "action", "topic") if name in table.column_names]
        self.todos = table.select(worded).to_pylist()
        self.in_corpus = table["in_corpus"].to_numpy()
        self.confidences = table["confidences"].to_pylist() if use_confidence else None
        # Every label derives from the completions, so a to-do counts as much as its surest one.
        trust = [max(row or [1]) for row in self.confidences] if self.confidences else 1
        self.weights = (table["weight"].fill_null(1).to_numpy().astype(float) * trust).astype(np.float32)
        self.core, self.noncore = (
            self._marks(name, elements, bool) for name in ("core_elements", "noncore_elements")
        )
        # A to-do's values share 1 among them, in the ratio 1 : 1/2 : 1/3.
        marks = {facet: self._marks(facet, values, np.float32) for facet, values in facets.items()}
        self.shares = {facet: each / each.sum(1, keepdims=True).clip(min=1) for facet, each in marks.items()}

    def lists(self, column: str, rows: np.ndarray) -> pa.ListArray:
        return self._table[column].chunk(0).take(rows)

    def _marks(self, column: str, values: Sequence[str], kind: type) -> np.ndarray:
        """For each row, 1 over the rank of each value that its list holds."""
        rows = pc.list_parent_indices(self._table[column]).to_numpy()
        columns = pc.index_in(pc.list_flatten(self._table[column]), pa.array(values)).to_numpy()
        marks: np.ndarray = np.zeros((len(self._table), len(values)), kind)
        marks[rows, columns] = 1 / (1 + np.arange(len(rows)) - rows.searchsorted(rows))
        return marks
