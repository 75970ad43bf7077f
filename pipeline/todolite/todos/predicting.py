"""Label to-dos with probes and own facets, without showing the encoder the answer."""

import numpy as np

from todolite.core.facets.vocabulary import as_name, own_facets
from todolite.core.normalise import normalise_list
from todolite.readers.tables.columns import fold
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.snapshot import Snapshot


def vectors_for(now: Snapshot, name: str) -> np.ndarray:
    """Return the vectors that this probe or facet labels.

    A column such as "category" is read as the list, unless it holds labels. It was not when they were fitted.
    """
    labels, todos = set(map(fold, _fitted_with(now.memory.model, name))), now.todos.copy()
    is_label = {column: fold(column) in labels for column in {row.list_column for row in now.rows}}
    for at, row in enumerate(now.rows):
        if is_label[row.list_column]:
            others = (cell for column, cell in row.other_lists if fold(column) not in labels)
            todos[at] = todos[at][0], normalise_list(next(others, ""))
    return now.memory.vectors(todos)


def _fitted_with(model: CalibratedEncoder, name: str) -> list[str]:
    """Return the label columns of the table that it was fitted on."""
    if as_name(name) in (facets := own_facets(model.facet_values)):
        return facets
    table = model.probes[name].fitted_on if name in model.probes else None
    return [other for other, probe in model.probes.items() if probe.fitted_on == table]
