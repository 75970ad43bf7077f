"""Fine-tune the base encoder on each task's labels."""

from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import FINE_TUNING


def run(job: Job) -> None:
    from todolite.evaluation.probe_sets import probe_sets
    from todolite.studies.fine_tuning import cross_task_scores

    # Each task comes from the first set that has it, and the sets with human labels come first.
    sets = list(probe_sets(job.params))
    tasks = {task.name: (todos, task) for todos in reversed(sets) for task in todos.tasks}
    base = pretrained_folder(job.params.encoder.base, "encoder.base")
    job.write(FINE_TUNING, cross_task_scores(list(tasks.values()), base, job.params))


STAGE = Stage(
    run,
    outputs=(FINE_TUNING,),
    sections=("fine_tuning", "probe", "encoder", "data", "ingest"),
    needs=lambda params: Needs(
        {"probe.tables": params.probe.files},
        {"encoder.base": params.encoder.base},
        benchmarks=params.probe.datasets,
    ),
    target="studies",
)
