"""Probe every baseline under the paper's protocol, and test the differences."""

from todolite.engine.job import Job
from todolite.engine.needs import Needs, listed_models
from todolite.engine.stage import Stage
from todolite.stages.paths import BASELINES, ENCODER, FAST, TODOS


def run(job: Job) -> None:
    from todolite.evaluation.compare import compare
    from todolite.evaluation.probe_sets import probe_sets
    from todolite.studies.peers import Peers
    from todolite.todos.calibrated import CalibratedEncoder

    encoders = Peers(job.params, job.file(TODOS), job.memo).beside(ENCODER, FAST)
    sets = list(probe_sets(job.params, CalibratedEncoder.load(ENCODER).trained_on))
    job.write(BASELINES, compare(sets, encoders, job.params.probe))


STAGE = Stage(
    run,
    inputs=(TODOS, ENCODER, FAST),
    outputs=(BASELINES,),
    sections=("baselines", "probe", "encoder", "data", "ingest"),
    needs=lambda params: Needs(
        {"baselines.word_vectors": [params.baselines.word_vectors], "probe.tables": params.probe.files},
        listed_models(params, "baselines"),
        benchmarks=params.probe.datasets,
    ),
    target="studies",
)
