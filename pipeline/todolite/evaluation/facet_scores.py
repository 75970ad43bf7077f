"""How often the user's own facets are right, on the examples that training never saw."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from todolite.core.facets.vocabulary import own_facets
from todolite.evaluation.fitted_probes import fit_probe
from todolite.evaluation.resampling import resampled_mean, with_interval
from todolite.evaluation.tasks import Encode
from todolite.labels.facets.own_tables import OwnTables
from todolite.todos.calibrated import CalibratedEncoder

SCHEMA = pa.schema(
    dict.fromkeys(["facet", "system"], pa.string())
    | dict.fromkeys(["accuracy", "low", "high"], pa.float64())
    | {"rows": pa.int64()}
)


def facet_scores(
    tables: OwnTables, trained_on: pa.Table, encoders: Mapping[str, CalibratedEncoder], base: Encode
) -> pa.Table:
    """Beside a probe on the base encoder, and the commonest value. Any of a to-do's values is right."""
    rows = []
    for facet in own_facets(encoders["todolite"].facet_values):
        # A correction may have given a held-out example's label to training.
        seen = {
            row["description"] for row in trained_on.select(["description", facet]).to_pylist() if row[facet]
        }
        known, new = ({todo: own[facet] for todo, own in part.items() if facet in own} for part in tables[1:])
        if not (new := {todo: values for todo, values in new.items() if todo[0] not in seen}):
            continue
        texts = list(zip(*new, strict=True))
        answers = {name: each.predict(facet, each.encode(*texts))[0] for name, each in encoders.items()}
        probe = fit_probe(base(*zip(*known, strict=True)), list(known.values()), facet)
        answers["base"] = probe.predict(base(*texts))[0]
        answers["majority"] = [Counter(values[0] for values in known.values()).most_common(1)[0][0]] * len(
            new
        )
        for system, labels in answers.items():
            right = np.array([label in values for label, values in zip(labels, new.values(), strict=True)])
            score = with_interval(resampled_mean(right))
            rows.append(
                {"facet": facet, "system": system, "accuracy": score["score"], "rows": len(new), **score}
            )
    return pa.Table.from_pylist(rows, SCHEMA)
