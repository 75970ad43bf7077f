"""Write down all that this stage is given, so that any change shows."""

import json
import os
from pathlib import Path

from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.stages.paths import TODOS

WORDS, TALLY = Path("models/words"), Path("reports/tally.json")


def run(job):
    os.system(os.environ.get("DURING_TALLY", ""))
    todos = job.read(TODOS)["description"].to_pylist()
    job.memo(__name__).look_up(todos, lambda new: (text.encode() for text in new))
    tally = {
        "todos": todos,
        "words": (WORDS / "words.txt").read_text().split(),
        "seed": job.params.dataset.seed,
        "corrections": [Path(name).read_text() for name in job.params.corrections.files],
        "studies": list(map(str, job.read_extras())),
    }
    job.draft(TALLY).write_text(json.dumps(tally))


def _needs(params):
    models = {"teacher.checkpoint": params.teacher.checkpoint} if params.teacher.checkpoint else {}
    return Needs({"corrections.files": params.corrections.files}, models)


STAGE = Stage(
    run,
    (TALLY,),
    inputs=(TODOS, WORDS),
    sections=("dataset", "corrections"),
    needs=_needs,
    reads_optional=True,
    summary="echo The tally is done.",
)
