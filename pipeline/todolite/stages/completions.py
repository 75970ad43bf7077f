"""Expand each to-do into the longer ones that it could stand for."""

from todolite.engine.job import Job
from todolite.engine.needs import Needs, neighbour_model
from todolite.engine.stage import Stage
from todolite.stages.paths import COMPLETIONS, PARSED, TODOS


def run(job: Job) -> None:
    from todolite.labels.completions.complete import load_completer

    completer = load_completer(job.store(), job.file(TODOS), job.file(PARSED), job.params.completions)
    job.write(COMPLETIONS, *completer.stream(TODOS))


STAGE = Stage(
    run,
    inputs=(TODOS, PARSED),
    outputs=(COMPLETIONS,),
    sections=("completions",),
    needs=lambda params: Needs(models=neighbour_model(params), nltk=["wordnet"]),
)
