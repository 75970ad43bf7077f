from pathlib import Path

from todolite.engine.job import Job
from todolite.labels.teacher.build import convert_published, train_teacher
from todolite.labels.teacher.tuples import read_tuples
from todolite.resources.hub import pretrained_folder
from todolite.resources.public_data import public_file
from todolite.stages.paths import TEACHER
from todolite.starter.tuples import TUPLE_FILES


def run(job: Job) -> None:
    params = job.params.teacher
    if params.checkpoint:
        checkpoint = pretrained_folder(params.checkpoint, "teacher.checkpoint")
        convert_published(checkpoint, params.checkpoint, job.draft(TEACHER))
        return
    sources = [[Path(name)] for name in params.files]
    if "atomic" in params.datasets:
        sources.append([public_file("atomic", job.params.data.folder)])
    if "starter" in params.datasets:
        sources.append(TUPLE_FILES)
    tails, tally = read_tuples(sources, params.max_tuples)
    train_teacher(
        pretrained_folder(params.base, "teacher.base"),
        tails,
        tally,
        params,
        job.draft(TEACHER),
        job.checkpoint,
    )
