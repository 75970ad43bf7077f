"""Fine-tune COMET, or convert a published checkpoint."""

from pathlib import Path

from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.params import Params
from todolite.resources.hub import pretrained_folder
from todolite.resources.public_data import public_file
from todolite.stages.paths import TEACHER
from todolite.starter.tuples import TUPLE_FILES


def run(job: Job) -> None:
    from todolite.labels.teacher.build import convert_published, train_teacher
    from todolite.labels.teacher.tuples import read_tuples

    params = job.params.teacher
    if params.checkpoint:
        checkpoint = pretrained_folder(params.checkpoint, "teacher.checkpoint")
        return convert_published(checkpoint, params.checkpoint, job.draft(TEACHER))
    sources = [[Path(name)] for name in params.files]
    if "atomic" in params.datasets:
        sources.append([public_file("atomic", job.params.data.folder)])
    if "starter" in params.datasets:
        sources.append(TUPLE_FILES)
    base = pretrained_folder(params.base, "teacher.base")
    train_teacher(base, *read_tuples(sources, params.max_tuples), params, job.draft(TEACHER), job.checkpoint)


def _needs(params: Params) -> Needs:
    teacher = params.teacher
    if teacher.checkpoint:
        return Needs(models={"teacher.checkpoint": teacher.checkpoint})
    return Needs({"teacher.files": teacher.files}, {"teacher.base": teacher.base}, teacher.datasets)


STAGE = Stage(run, outputs=(TEACHER,), sections=("teacher", "data"), needs=_needs, shared=True)
