from todolite.engine.job import Job
from todolite.evaluation.compare import compare
from todolite.stages.paths import BASELINES
from todolite.stages.probe import probe_sets
from todolite.studies.peers import all_encoders


def run(job: Job) -> None:
    job.write(BASELINES, compare(list(probe_sets(job.params)), all_encoders(job), job.params.probe))
