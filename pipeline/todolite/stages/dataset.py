from todolite.engine.job import Job
from todolite.labels.dataset import build_dataset
from todolite.stages.paths import COMMONSENSE, COMPLETIONS, DATASET, FRAMES, PARSED, TODOS


def run(job: Job) -> None:
    store = job.store(TODOS, PARSED, COMPLETIONS, COMMONSENSE, FRAMES)
    job.write(DATASET, *build_dataset(store, job.params.dataset))
