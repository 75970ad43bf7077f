from pyarrow import csv

from todolite.engine.job import Job
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import CHECKPOINT, DATASET, FACETS, FRAME_ELEMENTS, LOSS_PLOT
from todolite.training.fit import fit
from todolite.training.processes import joined


def run(job: Job) -> None:
    encoder = job.params.encoder
    base = pretrained_folder(encoder.base, "encoder.base")
    inputs = job.file(DATASET), job.file(FACETS), job.read(FRAME_ELEMENTS)
    with joined():
        losses = fit(*inputs, base, encoder, job.params.train, job.draft(CHECKPOINT), job.checkpoint)
    csv.write_csv(losses, job.draft(LOSS_PLOT))
