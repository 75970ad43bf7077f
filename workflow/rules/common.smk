import os
import sys
from contextlib import contextmanager

from todolite import TodoliteError
from todolite.core.gpu import SETTING
from todolite.engine.faults import room_on_disk
from todolite.engine.plan import Plan
from todolite.stages.registry import PIPELINE


@contextmanager
def plain_errors():
    """Stop with the message alone: Snakemake would bury it in a traceback."""
    try:
        with room_on_disk():
            yield
    except TodoliteError as error:
        print(f"Error: {error}", file=sys.stderr, flush=True)
        sys.exit(1)


def targets(name):
    return [str(path) for stage in PIPELINE.values() if stage.target == name for path in stage.outputs]


with plain_errors():
    PLAN = Plan(PIPELINE, workflow)

PARAMS = PLAN.params
os.environ[SETTING] = PARAMS.device
DEFAULT_TARGETS = targets("all")
ALL_CORES = os.cpu_count()
# Two stages side by side finish sooner than one after the other, as each spends a while on one core.
HALF_THE_CORES = max(1, ALL_CORES // 2)
CONDA_ENV = "todolite"  # with --sdm conda alone: an environment of yours that has todolite in it


wildcard_constraints:
    shard=r"\d+",


def artifacts(*paths):
    """A rule runs because of its stamp or of an earlier rule, and never because of an artifact's date."""
    return plain_errors()(lambda wildcards: [each if PLAN.will_change(each) else ancient(each) for each in paths])


def if_stale(stage):
    """A file that is newer than the rule's outputs, if the stage does not match its stamp."""
    return plain_errors()(lambda wildcards: PLAN.marker(stage))


def shards(stage):
    """work/STAGE/0.parquet and onward, if the stage has to run."""
    return plain_errors()(lambda wildcards: PLAN.shard_files(stage))


def if_forced(stage):
    """--force, if -F, -R or -f asks for it."""
    return lambda wildcards: PLAN.flags(stage)
