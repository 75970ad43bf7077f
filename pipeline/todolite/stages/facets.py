from collections import Counter

from todolite.core.facets.vocabulary import facet_values
from todolite.core.hashing import text_hash
from todolite.engine.job import Job
from todolite.labels.facets.labelling import facet_tables, from_example, from_verbs
from todolite.readers.registry import read_todos
from todolite.readers.tables.formats import read_columns
from todolite.stages.ingest import held_out
from todolite.stages.paths import COMPLETIONS, FACETS
from todolite.starter.facets import FACET_FILES
from todolite.starter.labelled import LABELLED


def run(job: Job) -> None:
    params = job.params.facets
    excluded = held_out(job.params) | {todo.description for todo in read_todos(LABELLED)}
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
