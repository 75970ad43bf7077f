from todolite.engine.job import Job
from todolite.evaluation.measures import held_out_lists
from todolite.export.calibrate import calibrate
from todolite.export.fast.distil import distil
from todolite.stages.paths import ENCODER, FACETS, FAST, TODOS
from todolite.starter.users.invented import read_users
from todolite.starter.users.validation import VALIDATION_USERS


def run(job: Job) -> None:
    unseen = {
        name for part in ("validation", "test") for names in held_out_lists(part).values() for name in names
    }
    distil(ENCODER, job.read(TODOS), job.read(FACETS), unseen, job.params.distil, job.draft(FAST))
    calibrate(job.draft(FAST), read_users(VALIDATION_USERS))
