"""Score the encoder and every baseline on the six measures, and time them."""

import pyarrow as pa

from todolite.corpus.public import latte_tasks
from todolite.engine.job import Job
from todolite.engine.needs import Needs, listed_models
from todolite.engine.stage import Stage
from todolite.stages.paths import ENCODER, FAST, MEASURES, SPEEDS, TODOS


def run(job: Job) -> None:
    from todolite.encoder.encoder import Encoder
    from todolite.encoder.folder import read_config
    from todolite.evaluation.measures import measure_rows
    from todolite.studies.peers import Peers
    from todolite.studies.speed import todos_per_second

    peers, exact = Peers(job.params, job.file(TODOS), job.memo), {}
    if read_config(ENCODER)["precision"] != "fp32":
        exact["todolite in fp32"] = Encoder.load(ENCODER, precision="fp32").encode
    scored = (peers.beside(ENCODER, FAST) | exact).items()
    rows = [row for name, encode in scored for row in measure_rows(name, encode, "test", job.params)]
    job.write(MEASURES, pa.Table.from_pylist(rows))
    distinct = dict.fromkeys((task.description, task.list_name) for task in latte_tasks(job.params))
    speeds = [
        {"encoder": name, "todos_per_second": todos_per_second(encode, *zip(*distinct, strict=True))}
        for name, encode in (peers.beside(ENCODER, FAST, cached=False) | exact).items()
    ]
    job.write(SPEEDS, pa.Table.from_pylist(speeds))


STAGE = Stage(
    run,
    inputs=(TODOS, ENCODER, FAST),
    outputs=(MEASURES, SPEEDS),
    sections=("baselines", "encoder", "data"),
    needs=lambda params: Needs(
        {"baselines.word_vectors": [params.baselines.word_vectors]},
        listed_models(params, "baselines"),
        benchmarks=["ms-latte", "landes"],
    ),
    target="studies",
)
