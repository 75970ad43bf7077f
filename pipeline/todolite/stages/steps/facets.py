from todolite import starter
from todolite.corpus.tables import read_columns
from todolite.hashing import text_hash
from todolite.labels.facets.labelling import label_facets
from todolite.labels.facets.vocabulary import facet_values
from todolite.stages.job import Job
from todolite.stages.paths import COMPLETIONS, FACETS
from todolite.stages.steps.ingest import held_out


def run(job: Job) -> None:
    columns = ["description", "list", *facet_values()]
    written = [row for file in sorted(starter.FACETS.glob("*.tsv")) for row in read_columns(file, columns)]
    excluded = held_out(job.params)
    allowed = [row for row in written if row["description"] not in excluded]
    examples = sorted(allowed, key=lambda row: text_hash(row["description"]))[
        : job.params.facets.max_examples
    ]
    facets, dropped = label_facets(job.read(COMPLETIONS), examples)
    dropped.update(held_out=len(written) - len(allowed), over_max_examples=len(allowed) - len(examples))
    job.write(FACETS, facets, dropped)
