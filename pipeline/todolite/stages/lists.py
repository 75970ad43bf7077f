"""Label the to-dos that an owner files together."""

from todolite.corpus.public import benchmark_texts
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.stages.paths import FILINGS, HELD_OUT, LISTS


def run(job: Job) -> None:
    from todolite.labels.lists.labelling import list_labels

    job.write(
        LISTS, *list_labels(job.store(FILINGS, HELD_OUT), job.params.lists, benchmark_texts(job.params))
    )


STAGE = Stage(
    run,
    inputs=(FILINGS, HELD_OUT),
    outputs=(LISTS,),
    sections=("lists", "ingest", "data"),
    needs=lambda params: Needs(datasets=params.ingest.hold_out),
)
