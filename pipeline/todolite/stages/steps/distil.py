from todolite import starter
from todolite.distillation.distil import distil
from todolite.evaluation.measures import held_out_lists
from todolite.evaluation.users import read_users
from todolite.inference.calibrate import calibrate
from todolite.stages.job import Job
from todolite.stages.paths import ENCODER, FACETS, FAST, TODOS


def run(job: Job) -> None:
    unseen = {
        name for part in ("validation", "test") for names in held_out_lists(part).values() for name in names
    }
    distil(ENCODER, job.read(TODOS), job.read(FACETS), unseen, job.params.distil, job.draft(FAST))
    calibrate(job.draft(FAST), read_users(starter.USERS / "validation"))
