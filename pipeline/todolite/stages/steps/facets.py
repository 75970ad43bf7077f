from collections import Counter

from todolite import starter
from todolite.corpus.readers import read_todos
from todolite.corpus.tables import read_columns
from todolite.hashing import text_hash
from todolite.labels.facets.labelling import facet_table, from_example, from_verbs
from todolite.labels.facets.vocabulary import facet_values
from todolite.stages.job import Job
from todolite.stages.paths import COMPLETIONS, FACETS
from todolite.stages.steps.ingest import held_out


def run(job: Job) -> None:
    params = job.params.facets
    excluded = held_out(job.params) | {todo.description for todo in read_todos(starter.LABELLED)}
    rows, dropped = from_verbs(job.read(COMPLETIONS)) if "verb" in params.sources else ([], Counter())
    if "starter" in params.sources:
        columns = ["description", "list", *facet_values()]
        written = [
            row for file in sorted(starter.FACETS.glob("*.tsv")) for row in read_columns(file, columns)
        ]
        allowed = [row for row in written if row["description"] not in excluded]
        examples = sorted(allowed, key=lambda row: text_hash(row["description"]))[: params.max_examples]
        dropped.update(held_out=len(written) - len(allowed), over_max_examples=len(allowed) - len(examples))
        rows += map(from_example, examples)
    job.write(FACETS, facet_table(rows, excluded), dropped)
