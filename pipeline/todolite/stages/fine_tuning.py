from todolite.engine.job import Job
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import FINE_TUNING
from todolite.stages.probe import probe_sets
from todolite.studies.fine_tuning import cross_task_scores


def run(job: Job) -> None:
    # Each task comes from the first set that has it, and the sets with human labels come first.
    tasks = {
        task.name: (todos, task) for todos in reversed([*probe_sets(job.params)]) for task in todos.tasks
    }
    base = pretrained_folder(job.params.encoder.base, "encoder.base")
    job.write(FINE_TUNING, cross_task_scores(list(tasks.values()), base, job.params))
