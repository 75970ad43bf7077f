import os
import sys
from contextlib import contextmanager

from todolite import TodoliteError
from todolite.engine.faults import room_on_disk
from todolite.engine.plan import Plan
from todolite.stages.table import PIPELINE, STAGES


@contextmanager
def plain_errors():
    """Stop with the message alone: Snakemake would bury it in a traceback."""
    try:
        with room_on_disk():
            yield
    except TodoliteError as error:
        print(f"Error: {error}", file=sys.stderr, flush=True)
        sys.exit(1)


with plain_errors():
    PLAN = Plan(config, workflow.is_main_process)

DEFAULT_TARGETS = [str(path) for stage in PIPELINE for path in stage.outputs]
# `transfer` reads data that cannot be downloaded.
STUDIES = [stage for stage in STAGES.values() if stage.optional and stage.name != "transfer"]
STUDY_TARGETS = [str(path) for stage in STUDIES for path in stage.outputs]
ALL_CORES = os.cpu_count()


wildcard_constraints:
    shard=r"\d+",


def shard_inputs(stage):
    # A stage runs because of its marker or a pending ancestor, never because of an artifact's date.
    files = [str(path) if PLAN.will_change(path) else ancient(str(path)) for path in STAGES[stage].inputs]
    return [*files, *PLAN.triggers(stage)]


def inputs(stage):
    return [*shard_inputs(stage), *PLAN.shard_files(stage)]


def outputs(stage):
    # update(): keep the last good artifact if the stage fails.
    return [update(str(path) if path.suffix else directory(str(path))) for path in STAGES[stage].outputs]


def shard_output(stage):
    return update(str(STAGES[stage].shard_file("{shard}")))


def run_stage(stage, log, threads, shard=None):
    command = [sys.executable, "-m", "todolite", "run", stage, "--log", str(log)]
    command += [] if shard is None else ["--shard", shard]
    limits = [f"{library}_NUM_THREADS={threads}" for library in ("OMP", "OPENBLAS", "MKL")]
    # Progress goes to stderr. Stdout holds only the scores, which are printed when the run ends.
    shell("{limits} {command:q} >/dev/null")


def add_studies_to_report():
    if PLAN.has_new_extras("report"):
        run_stage("report", "logs/report.log", 1)


def show_scores():
    if PLAN.is_fresh("probe"):
        shell("{sys.executable:q} -m todolite show scores")
