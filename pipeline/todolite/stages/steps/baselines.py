from todolite.evaluation.compare import compare
from todolite.stages.job import Job
from todolite.stages.paths import BASELINES
from todolite.stages.peers import all_encoders
from todolite.stages.steps.probe import probe_sets


def run(job: Job) -> None:
    job.write(BASELINES, compare(list(probe_sets(job.params)), all_encoders(job), job.params.probe))
