"""Train each variant, and score it on validation data."""

from functools import partial

import numpy as np
import pyarrow as pa

from todolite.core.messages import logger
from todolite.engine.job import Job
from todolite.engine.needs import Needs, variant_bases
from todolite.engine.stage import Stage
from todolite.model.variants import check_variants, variants
from todolite.stages.paths import ABLATION, CHECKPOINT, FILINGS, HELD_OUT, LABELS

log = logger(__name__)


def run(job: Job) -> None:
    from todolite.evaluation.list_measures import list_measures
    from todolite.evaluation.measures import measure_rows
    from todolite.evaluation.owners import owner_groups
    from todolite.evaluation.resampling import with_interval
    from todolite.evaluation.tasks import without_lists
    from todolite.studies.variants import variant_encoders

    rows, labels = [], {name: job.file(path) for name, path in LABELS.items()}
    groups = owner_groups(job.store(FILINGS, HELD_OUT), job.params.evaluate.tables)
    for name, encode in variant_encoders(job.params, "ablation", CHECKPOINT, labels, job.memo):
        rows += measure_rows(name, encode, "validation", job.params)
        log.info("%s: mean %.3f", name, rows[-1]["score"])
        for group, owners in groups.items():
            scores = [list_measures(owner, partial(without_lists, encode))["mean"] for owner in owners]
            rows.append(rows[-1] | {"measure": f"lists: {group}", **with_interval(np.mean(scores, 0))})
    job.write(ABLATION, pa.Table.from_pylist(rows))


STAGE = Stage(
    run,
    inputs=(*LABELS.values(), CHECKPOINT, FILINGS, HELD_OUT),
    outputs=(ABLATION,),
    sections=("ablation", "encoder", "train", "export", "evaluate", "data"),
    needs=lambda params: Needs(
        {"evaluate.tables": params.evaluate.tables},
        variant_bases(params, "ablation"),
        benchmarks=["ms-latte"],
    ),
    check=lambda params: check_variants(params, variants(params, "ablation"), "ablation.variants."),
    target="studies",
)
