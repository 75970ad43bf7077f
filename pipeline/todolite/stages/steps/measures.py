from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from todolite import starter
from todolite.corpus.public import read_latte
from todolite.evaluation.measures import Part, six_measures
from todolite.evaluation.probe_sets import landes_set, starter_set
from todolite.evaluation.resampling import with_interval
from todolite.evaluation.tasks import Encode
from todolite.inference.encoder import Encoder
from todolite.inference.folder import read_config
from todolite.resources.public_data import public_file
from todolite.stages.job import Job
from todolite.stages.paths import ENCODER, MEASURES
from todolite.stages.peers import all_encoders


def run(job: Job) -> None:
    encoders = all_encoders(job)
    if read_config(ENCODER)["precision"] != "fp32":
        encoders["todolite in fp32"] = Encoder.load(ENCODER, precision="fp32").encode
    rows = [row for name, encode in encoders.items() for row in measured(job, name, encode, "test")]
    job.write(MEASURES, pa.Table.from_pylist(rows))


def measured(job: Job, name: str, encode: Encode, part: Part) -> Iterator[dict[str, Any]]:
    """Landes is a test set throughout, so the starter set's intents stand in for it in validation."""
    folder = job.params.data.folder
    intents = landes_set(public_file("landes", folder)) if part == "test" else starter_set(starter.LABELLED)
    for measure, resampled in six_measures(
        encode, read_latte(public_file("ms-latte", folder)), intents, part
    ).items():
        yield {"encoder": name, "part": part, "measure": measure, **with_interval(resampled)}
