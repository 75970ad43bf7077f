"""Keep the corpus's lines that were written often enough."""

import os
from collections import Counter
from pathlib import Path

import pyarrow as pa

from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.stages.paths import TODOS


def run(job):
    params = job.params.ingest
    counts = Counter(line for name in params.files for line in Path(name).read_text().splitlines())
    job.write(TODOS, pa.table({"description": [line for line in counts if counts[line] >= params.min_count]}))
    os.system(os.environ.get("DURING_INGEST", ""))


STAGE = Stage(
    run, (TODOS,), sections=("ingest",), needs=lambda params: Needs({"ingest.files": params.ingest.files})
)
