"""Label actions, settings, places and times."""

from collections import Counter

from todolite.core.hashing import text_hash
from todolite.corpus.public import benchmark_texts
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.stages.paths import COMPLETIONS, FACETS, HELD_OUT
from todolite.starter.facets import FACET_FILES
from todolite.starter.labelled import LABELLED


def run(job: Job) -> None:
    from todolite.core.facets.vocabulary import facet_values
    from todolite.labels.facets.labelling import facet_tables, from_example, from_verbs
    from todolite.readers.tables.formats import read_columns

    params = job.params.facets
    probed = {row["description"] for row in read_columns(LABELLED, ["description"])}
    excluded = {*benchmark_texts(job.params), *probed, *job.read(HELD_OUT)["description"].to_pylist()}
    query = "SELECT description, list, verb, rank, confidence FROM completions WHERE rank = 1 ORDER BY ALL"
    best = (row for chunk in job.store(COMPLETIONS).tables(query) for row in chunk.to_pylist())
    examples, dropped = [], Counter[str]()
    if "starter" in params.sources:
        columns = ["description", "list", *facet_values()]
        written = [row for file in FACET_FILES for row in read_columns(file, columns)]
        allowed = [row for row in written if row["description"] not in excluded]
        examples = sorted(allowed, key=lambda row: text_hash(row["description"]))[: params.max_examples]
        dropped.update(held_out=len(written) - len(allowed), over_max_examples=len(allowed) - len(examples))
    inferred = from_verbs(best, dropped) if "verb" in params.sources else ()
    job.write(FACETS, facet_tables(inferred, map(from_example, examples), excluded), dropped)


STAGE = Stage(
    run,
    inputs=(COMPLETIONS, HELD_OUT),
    outputs=(FACETS,),
    sections=("facets", "ingest", "data"),
    needs=lambda params: Needs(datasets=params.ingest.hold_out),
)
