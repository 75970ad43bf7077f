"""Teach a bag of words to give the encoder's vectors."""

from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.stages.paths import ENCODER, FACETS, FAST, TODOS


def run(job: Job) -> None:
    from todolite.evaluation.held_out_lists import held_out_lists
    from todolite.export.calibrate import calibrate
    from todolite.export.fast.distil import distil
    from todolite.starter.users.invented import read_users
    from todolite.starter.users.validation import VALIDATION_USERS

    unseen = {
        name for part in ("validation", "test") for names in held_out_lists(part).values() for name in names
    }
    distil(ENCODER, job.read(TODOS), job.read(FACETS), unseen, job.params.distil, job.draft(FAST))
    calibrate(job.draft(FAST), read_users(VALIDATION_USERS))


STAGE = Stage(run, inputs=(TODOS, FACETS, ENCODER), outputs=(FAST,), sections=("distil",))
