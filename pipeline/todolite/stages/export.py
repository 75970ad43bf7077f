"""Write the encoder that users load, and its rival: the same encoder before it learnt their lists."""

import shutil
from pathlib import Path

from todolite.core.hashing import content_hash
from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.stages.paths import (
    BEFORE_LISTS,
    CHECKPOINT,
    CHECKPOINT_BEFORE_LISTS,
    ENCODER,
    FILINGS,
    HELD_OUT,
    LISTS,
)

# Those that the list task passed over count too: they are of a few lists, and so no fair sample to score on.
_LEARNT = """
SELECT DISTINCT description FROM filings ANTI JOIN held_out USING (description)
WHERE source = 'corpus' AND source IN (SELECT source FROM lists)
"""


def run(job: Job) -> None:
    _export(job, CHECKPOINT_BEFORE_LISTS, job.draft(BEFORE_LISTS), [])
    if content_hash(CHECKPOINT) == content_hash(CHECKPOINT_BEFORE_LISTS):  # there was no list task
        shutil.copytree(job.draft(BEFORE_LISTS), job.draft(ENCODER))
    else:
        learnt = [text for (text,) in job.store(LISTS, FILINGS, HELD_OUT).rows(_LEARNT)]
        _export(job, CHECKPOINT, job.draft(ENCODER), learnt)


def _export(job: Job, checkpoint: Path, folder: Path, trained_on: list[str]) -> None:
    from todolite.encoder.checksums import write_checksums
    from todolite.export.calibrate import calibrate
    from todolite.export.full import export_decoder, export_encoder
    from todolite.starter.users.invented import read_users
    from todolite.starter.users.validation import VALIDATION_USERS
    from todolite.todos.trained_on import TrainedOn

    export_encoder(checkpoint, job.params.export, folder)
    export_decoder(checkpoint, folder)
    calibrate(folder, read_users(VALIDATION_USERS))
    TrainedOn.of(trained_on).write(folder)
    write_checksums(folder)


STAGE = Stage(
    run,
    inputs=(FILINGS, HELD_OUT, LISTS, CHECKPOINT, CHECKPOINT_BEFORE_LISTS),
    outputs=(ENCODER, BEFORE_LISTS),
    sections=("export",),
)
