"""Copy the to-dos, but only when asked to."""

from pathlib import Path

from todolite.engine.stage import Stage
from todolite.stages.paths import TODOS

STUDY = Path("reports/study.parquet")


def run(job):
    job.write(STUDY, job.read(TODOS))


STAGE = Stage(run, (STUDY,), inputs=(TODOS,), sections=("fine_tuning",), target="studies")
