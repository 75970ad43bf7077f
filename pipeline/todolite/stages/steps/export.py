from todolite.inference.export import export_encoder
from todolite.stages.job import Job
from todolite.stages.paths import CHECKPOINT, ENCODER


def run(job: Job) -> None:
    export_encoder(CHECKPOINT, job.params.export, job.draft(ENCODER))
