import logging

import pyarrow as pa

from todolite.engine.job import Job
from todolite.evaluation.compare import Scores
from todolite.params import variants
from todolite.stages.measures import measured
from todolite.stages.paths import ABLATION
from todolite.studies.variants import variant_encoder

log = logging.getLogger(__name__)


def run(job: Job) -> None:
    rows: Scores = []
    for name, variant in variants(job.params, "ablation").items():
        encode = variant_encoder(job, variant)
        rows += measured(job, name, encode, "validation")
        log.info("%s: mean %.3f", name, rows[-1]["score"])
    job.write(ABLATION, pa.Table.from_pylist(rows))
