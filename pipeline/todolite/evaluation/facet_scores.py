"""How often the user's own facets are right, on the examples that training never saw."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from todolite.core.facets.vocabulary import own_facets
from todolite.core.messages import logger
from todolite.evaluation.fitted_probes import fit_probe
from todolite.evaluation.resampling import resampled_mean, with_interval
from todolite.evaluation.tasks import Encode
from todolite.labels.facets.own_tables import OwnTables, Todo
from todolite.todos.calibrated import CalibratedEncoder

SCHEMA = pa.schema(
    dict.fromkeys(["facet", "system"], pa.string())
    | dict.fromkeys(["accuracy", "low", "high"], pa.float64())
    | {"rows": pa.int64()}
)

log = logger(__name__)


def facet_scores(
    tables: OwnTables, facets: pa.Table, encoders: Mapping[str, CalibratedEncoder], base: Encode
) -> pa.Table:
    """Beside a probe on the base encoder, and the commonest value. Any of a to-do's values is right."""
    rows = []
    for facet in own_facets(tables.values):
        if facet not in encoders["todolite"].facet_values:
            log.warning(
                "Warning: %s is no part of the vector, so it has no score and no column in `predict`. "
                "Set `train.task_weights.facets` and `export.own_facets` above 0 in params.yaml.",
                facet,
            )
            continue
        # These are what trained it, since a correction may have labelled an example that was held out.
        trained = facets.filter((pc.list_value_length(pc.field(facet)) > 0) & ~pc.field("held_out"))
        known = {(row["description"], row["list"]): row[facet] for row in trained.to_pylist()}
        seen = {description for description, _ in known}
        if not (new := {todo: own for todo, own in tables.labels(facet).items() if todo[0] not in seen}):
            log.warning("Warning: no example of %s is held out to score it. Raise `facets.hold_out`.", facet)
            continue
        for system, labels in _answers(facet, known, list(new), encoders, base):
            right = np.array([label in values for label, values in zip(labels, new.values(), strict=True)])
            score = with_interval(resampled_mean(right))
            rows.append(
                {"facet": facet, "system": system, "accuracy": score["score"], "rows": len(new)} | score
            )
            log.info(
                "%s: %s is right on %.0f%% of %d held-out to-dos", facet, system, 100 * right.mean(), len(new)
            )
    return pa.Table.from_pylist(rows, SCHEMA)


def _answers(
    facet: str,
    known: Mapping[Todo, Sequence[str]],
    new: Sequence[Todo],
    encoders: Mapping[str, CalibratedEncoder],
    base: Encode,
) -> Iterator[tuple[str, list[str]]]:
    texts = list(zip(*new, strict=True))
    for name, each in encoders.items():
        yield name, each.predict(facet, each.encode(*texts))[0]
    probe = fit_probe(base(*zip(*known, strict=True)), list(known.values()), facet)
    yield "base", probe.predict(base(*texts))[0]
    [(commonest, _)] = Counter(values[0] for values in known.values()).most_common(1)
    yield "majority", [commonest] * len(new)
