from todolite import starter
from todolite.evaluation.users import read_users
from todolite.inference.calibrate import calibrate
from todolite.inference.export import export_decoders, export_encoder
from todolite.stages.job import Job
from todolite.stages.paths import CHECKPOINT, ENCODER


def run(job: Job) -> None:
    folder = job.draft(ENCODER)
    export_encoder(CHECKPOINT, job.params.export, folder)
    export_decoders(CHECKPOINT, folder)
    calibrate(folder, read_users(starter.USERS / "validation"))
