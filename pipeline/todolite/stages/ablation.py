"""Train each variant, and score it on validation data."""

import logging

import pyarrow as pa

from todolite.engine.job import Job
from todolite.engine.needs import Needs, variant_bases
from todolite.engine.stage import Stage
from todolite.model.variants import check_bases, variants
from todolite.stages.paths import ABLATION, CHECKPOINT, DATASET, FACETS, FRAME_ELEMENTS

log = logging.getLogger(__name__)


def run(job: Job) -> None:
    from todolite.evaluation.measures import measure_rows
    from todolite.studies.variants import variant_encoders

    rows, labels = [], list(map(job.file, (DATASET, FACETS, FRAME_ELEMENTS)))
    for name, encode in variant_encoders(job.params, "ablation", CHECKPOINT, labels, job.memo):
        rows += measure_rows(name, encode, "validation", job.params)
        log.info("%s: mean %.3f", name, rows[-1]["score"])
    job.write(ABLATION, pa.Table.from_pylist(rows))


STAGE = Stage(
    run,
    inputs=(DATASET, FACETS, FRAME_ELEMENTS, CHECKPOINT),
    outputs=(ABLATION,),
    sections=("ablation", "encoder", "train", "export", "data"),
    needs=lambda params: Needs(models=variant_bases(params, "ablation"), benchmarks=["ms-latte"]),
    check=lambda params: check_bases(variants(params, "ablation"), "ablation.variants."),
    target="studies",
)
