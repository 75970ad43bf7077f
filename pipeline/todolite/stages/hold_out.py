"""Set each owner's newest to-dos aside for `evaluate`."""

from todolite.corpus.hold_out import held_out_rows
from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.stages.paths import FILINGS, HELD_OUT


def run(job: Job) -> None:
    job.write(HELD_OUT, held_out_rows(job.store(FILINGS), job.params.evaluate))


STAGE = Stage(run, inputs=(FILINGS,), outputs=(HELD_OUT,), sections=("evaluate",))
