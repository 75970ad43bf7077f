"""Train the encoder and the intent extractor on the weak labels."""

from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.model.variants import check_variants, varied
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import CHECKPOINT, CHECKPOINT_BEFORE_LISTS, LABELS, LOSS_PLOT, TASK_LOSSES


def run(job: Job) -> None:
    from pyarrow import csv

    from todolite.training.fit import fit
    from todolite.training.processes import joined

    encoder = job.params.encoder
    base = pretrained_folder(encoder.base, "encoder.base")
    labels = {name: job.file(path) for name, path in LABELS.items()}
    with joined():
        losses = fit(
            labels,
            base,
            encoder,
            job.params.train,
            job.draft(CHECKPOINT),
            job.checkpoint,
            job.draft(TASK_LOSSES),
            job.draft(CHECKPOINT_BEFORE_LISTS),
        )
    csv.write_csv(losses, job.draft(LOSS_PLOT))


STAGE = Stage(
    run,
    inputs=tuple(LABELS.values()),
    outputs=(CHECKPOINT, CHECKPOINT_BEFORE_LISTS, LOSS_PLOT, TASK_LOSSES),
    sections=("train", "encoder"),
    needs=lambda params: Needs(models={"encoder.base": params.encoder.base}),
    check=lambda params: check_variants(params, {"train": varied(params)}),
    check_opens_models=True,
    distributed=True,
    plots={
        "losses": {"x": "epoch", "y": {str(LOSS_PLOT): ["train", "validation"]}, "title": "Training loss"}
    },
)
