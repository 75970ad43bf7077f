"""Teach a bag of words to give the encoder's vectors."""

import shutil

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.corpus.barred import Barred
from todolite.encoder.folder import TRAINED_ON
from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.stages.paths import ENCODER, FACETS, FAST, HELD_OUT, TODOS, TOPICS

_SHUFFLED = "ORDER BY sha256(description), COLUMNS(*)"  # so that any start is a fair sample


def run(job: Job) -> None:
    from todolite.encoder.checksums import write_checksums
    from todolite.evaluation.held_out_lists import held_out_lists
    from todolite.export.calibrate import calibrate
    from todolite.export.fast.distil import distil
    from todolite.starter.users.invented import read_users
    from todolite.starter.users.validation import VALIDATION_USERS

    unseen = {
        name for part in ("validation", "test") for names in held_out_lists(part).values() for name in names
    }
    barred = Barred(store := job.store(TODOS, FACETS, HELD_OUT))
    topics = job.read(TOPICS).select(["text", "source"])

    def free(table: str) -> pa.Table:
        return pa.concat_tables(store.tables(f"FROM {barred.filter(table, Drops())} {_SHUFFLED}"))

    def is_held_out(todo: tuple[str, str]) -> bool:
        return todo[0] in barred or todo[1] in unseen

    distil(ENCODER, free("todos"), free("facets"), topics, is_held_out, job.params.distil, job.draft(FAST))
    calibrate(job.draft(FAST), read_users(VALIDATION_USERS))
    shutil.copy(ENCODER / TRAINED_ON, job.draft(FAST))
    write_checksums(job.draft(FAST))


STAGE = Stage(
    run,
    inputs=(TODOS, HELD_OUT, FACETS, TOPICS, ENCODER),
    outputs=(FAST,),
    sections=("distil",),
)
