from todolite.labels.completions.complete import complete_todos
from todolite.stages.job import Job
from todolite.stages.paths import COMPLETIONS, PARSED, TODOS


def run(job: Job) -> None:
    job.write(COMPLETIONS, *complete_todos(job.read(TODOS), job.read(PARSED), job.params.completions))
