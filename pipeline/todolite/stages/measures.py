from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from todolite.corpus.public import read_latte
from todolite.encoder.encoder import Encoder
from todolite.encoder.folder import read_config
from todolite.engine.job import Job
from todolite.evaluation.measures import Part, six_measures
from todolite.evaluation.probe_sets import landes_set, starter_set
from todolite.evaluation.resampling import with_interval
from todolite.evaluation.tasks import Encode
from todolite.resources.public_data import public_file
from todolite.stages.paths import ENCODER, MEASURES, SPEEDS
from todolite.starter.labelled import LABELLED
from todolite.studies.peers import all_encoders
from todolite.studies.speed import todos_per_second


def run(job: Job) -> None:
    rows = [
        row for name, encode in _encoders(job, True).items() for row in measured(job, name, encode, "test")
    ]
    job.write(MEASURES, pa.Table.from_pylist(rows))

    tasks = read_latte(public_file("ms-latte", job.params.data.folder))
    todos = list(zip(*dict.fromkeys((task.description, task.list_name) for task in tasks), strict=True))
    speeds = [
        {"encoder": name, "todos_per_second": todos_per_second(encode, *todos)}
        for name, encode in _encoders(job, False).items()
    ]
    job.write(SPEEDS, pa.Table.from_pylist(speeds))


def _encoders(job: Job, cached: bool) -> dict[str, Encode]:
    encoders = all_encoders(job, cached)
    if read_config(ENCODER)["precision"] != "fp32":
        encoders["todolite in fp32"] = Encoder.load(ENCODER, precision="fp32").encode
    return encoders


def measured(job: Job, name: str, encode: Encode, part: Part) -> Iterator[dict[str, Any]]:
    """Landes is a test set throughout, so the starter set's intents stand in for it in validation."""
    folder = job.params.data.folder
    intents = landes_set(public_file("landes", folder)) if part == "test" else starter_set(LABELLED)
    for measure, resampled in six_measures(
        encode, read_latte(public_file("ms-latte", folder)), intents, part
    ).items():
        yield {"encoder": name, "part": part, "measure": measure, **with_interval(resampled)}
