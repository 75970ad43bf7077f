from pyarrow import csv

from todolite.resources.hub import pretrained_folder
from todolite.stages.job import Job
from todolite.stages.paths import CHECKPOINT, DATASET, FACETS, FRAME_ELEMENTS, LOSS_PLOT
from todolite.training.fit import fit


def run(job: Job) -> None:
    encoder = job.params.encoder
    base = pretrained_folder(encoder.base, "encoder.base")
    dataset, facets, elements = map(job.read, (DATASET, FACETS, FRAME_ELEMENTS))
    losses = fit(dataset, facets, elements, base, encoder, job.params.train, job.draft(CHECKPOINT))
    csv.write_csv(losses, job.draft(LOSS_PLOT))
