"""Join the labels, balance them and split."""

from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.labels.dataset import build_dataset
from todolite.stages import paths


def run(job: Job) -> None:
    job.write(paths.DATASET, *build_dataset(job.store(*STAGE.inputs), job.params.dataset))


STAGE = Stage(
    run,
    inputs=(
        *(paths.TODOS, paths.PARSED, paths.COMPLETIONS, paths.COMMONSENSE, paths.FRAMES, paths.HELD_OUT),
        *(paths.JUDGED_COMMONSENSE, paths.JUDGED_FRAMES),
    ),
    outputs=(paths.DATASET,),
    sections=("dataset",),
)
