"""Join the labels, balance them and split."""

from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.labels.dataset import build_dataset
from todolite.stages.paths import COMMONSENSE, COMPLETIONS, DATASET, FRAMES, HELD_OUT, PARSED, TODOS


def run(job: Job) -> None:
    job.write(DATASET, *build_dataset(job.store(*STAGE.inputs), job.params.dataset))


STAGE = Stage(
    run,
    inputs=(TODOS, PARSED, COMPLETIONS, COMMONSENSE, FRAMES, HELD_OUT),
    outputs=(DATASET,),
    sections=("dataset",),
)
