"""Write the encoder that users load."""

from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.stages.paths import CHECKPOINT, ENCODER


def run(job: Job) -> None:
    from todolite.encoder.checksums import write_checksums
    from todolite.export.calibrate import calibrate
    from todolite.export.full import export_decoder, export_encoder
    from todolite.starter.users.invented import read_users
    from todolite.starter.users.validation import VALIDATION_USERS

    folder = job.draft(ENCODER)
    export_encoder(CHECKPOINT, job.params.export, folder)
    export_decoder(CHECKPOINT, folder)
    calibrate(folder, read_users(VALIDATION_USERS))
    write_checksums(folder)


STAGE = Stage(run, inputs=(CHECKPOINT,), outputs=(ENCODER,), sections=("export",))
