"""Write the encoder that users load, and its rival: the same encoder before it learnt their lists."""

import shutil
from functools import partial
from pathlib import Path

from todolite.core.hashing import content_hash
from todolite.core.progress import cores
from todolite.core.workers import in_processes
from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.params import ExportParams
from todolite.stages.paths import (
    BEFORE_LISTS,
    CHECKPOINT,
    CHECKPOINT_BEFORE_LISTS,
    ENCODER,
    FILINGS,
    HELD_OUT,
    LISTS,
)

MAX_BYTES_FOR_TWO = 200e6  # of a checkpoint: exporting a larger one twice at once takes too much memory
# Those that the list task passed over count too: they are of a few lists, and so no fair sample to score on.
_LEARNT = """
SELECT DISTINCT description FROM filings ANTI JOIN held_out USING (description)
WHERE source = 'corpus' AND source IN (SELECT source FROM lists)
"""


def run(job: Job) -> None:
    export = partial(_export, job.params.export)
    rival = partial(export, CHECKPOINT_BEFORE_LISTS, job.draft(BEFORE_LISTS), [])
    if content_hash(CHECKPOINT) == content_hash(CHECKPOINT_BEFORE_LISTS):  # there was no list task
        rival()
        shutil.copytree(job.draft(BEFORE_LISTS), job.draft(ENCODER))
    else:
        learnt = [text for (text,) in job.store(LISTS, FILINGS, HELD_OUT).rows(_LEARNT)]
        is_small = sum(file.stat().st_size for file in CHECKPOINT.iterdir()) < MAX_BYTES_FOR_TWO
        both = [rival, partial(export, CHECKPOINT, job.draft(ENCODER), learnt)]
        list(in_processes(both, min(cores(), 2) if is_small else 1))


def _export(params: ExportParams, checkpoint: Path, folder: Path, trained_on: list[str]) -> None:
    from todolite.encoder.checksums import write_checksums
    from todolite.export.calibrate import calibrate
    from todolite.export.full import export_decoder, export_encoder
    from todolite.starter.users.invented import read_users
    from todolite.starter.users.validation import VALIDATION_USERS
    from todolite.todos.trained_on import TrainedOn

    export_encoder(checkpoint, params, folder)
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
