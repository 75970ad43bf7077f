"""Label actions, settings, places and times, and the user's own facets."""

from collections.abc import Collection, Iterator
from typing import Any

from todolite.core.drops import Drops
from todolite.core.facets.vocabulary import facet_values
from todolite.core.hashing import text_hash
from todolite.corpus.barred import Barred
from todolite.corpus.public import benchmark_texts
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.labels.corrections import SOURCE, TEXT_KINDS, Review, of_choices, read_corrections
from todolite.labels.facets.labelling import facet_tables, from_example, from_verbs, labelled
from todolite.labels.facets.own_tables import read_own_tables, warn_of_rare_values
from todolite.labels.llm.table import labels_by_todo
from todolite.params import FacetParams, Params
from todolite.readers.tables.formats import read_columns
from todolite.stages.paths import COMPLETIONS, FACETS, HELD_OUT, JUDGED_FACETS, LLM_LABELS, TODOS
from todolite.starter.facets import FACET_FILES
from todolite.starter.labelled import LABELLED
from todolite.syntax.own_verbs import own_actions

_BEST = "SELECT description, list, verb, rank, confidence FROM completions WHERE rank = 1 ORDER BY ALL"


def run(job: Job) -> None:
    params, store, dropped = job.params.facets, job.store(COMPLETIONS, TODOS, HELD_OUT), Drops()
    held_out = Barred(store, benchmark_texts(job.params))
    excluded = held_out | {row["description"] for row in read_columns(LABELLED, ["description"])}
    warn_of_rare_values(own := read_own_tables(params, job.params.ingest.columns))
    review = Review(of_choices(read_corrections(job.params.corrections.files), own.values))

    free = {todo: values for todo, values in own.examples.items() if todo[0] not in held_out}
    dropped.add("held_out", len(own.held_out.keys() | (own.examples.keys() - free.keys())))
    examples = [labelled(todo, "own_example", values) for todo, values in free.items()]
    examples += [labelled(todo, SOURCE, {}) for todo in review.by_todo(store, "todos")]  # which may have none
    for todo, labels in labels_by_todo(job.read(LLM_LABELS)).items():
        examples.append(
            labelled(todo, "llm", {name: [labels[name]] for name in labels if name in own.values})
        )
    if "starter" in params.sources:
        examples += _starter_examples(params, excluded, dropped)

    best = (row for chunk in store.tables(_BEST) for row in chunk.to_pylist())
    verbs = own_actions(job.params.parse.verbs)
    inferred = from_verbs(best, dropped, verbs) if "verb" in params.sources else ()
    tables = facet_tables(inferred, examples, excluded, list(own.values), review, dropped, held_out)
    job.write(FACETS, tables, dropped)
    job.write(JUDGED_FACETS, review.judged())


def _starter_examples(
    params: FacetParams, excluded: Collection[str], dropped: Drops
) -> Iterator[dict[str, Any]]:
    columns = ["description", "list", *facet_values()]
    written = [row for file in FACET_FILES for row in read_columns(file, columns)]
    allowed = [row for row in written if row["description"] not in excluded]
    allowed.sort(key=lambda row: text_hash(row["description"]))
    dropped.add("held_out", len(written) - len(allowed))
    for row in allowed[params.max_examples or len(allowed) :]:
        dropped.note("over_max_examples", row["description"], row["list"])
    return map(from_example, allowed[: params.max_examples])


def _check_files(params: Params) -> None:
    facets = read_own_tables(params.facets, params.ingest.columns).values
    corrections = read_corrections(params.corrections.files)
    kinds = [*TEXT_KINDS, "frame", *facets]
    for each in corrections:
        if each.kind not in kinds:
            raise each.fault(f"{each.kind!r} is no kind of label. Write one of {', '.join(kinds)}.")
    of_choices(corrections, facets)


STAGE = Stage(
    run,
    inputs=(TODOS, COMPLETIONS, HELD_OUT, LLM_LABELS),
    outputs=(FACETS, JUDGED_FACETS),
    sections=("facets", "corrections", "parse", "ingest", "data"),
    needs=lambda params: Needs(
        {
            "facets.tables": params.facets.files,
            "corrections.files": params.corrections.files,
            "parse.verbs": params.parse.verbs,
        },
        datasets=params.ingest.hold_out,
    ),
    check=_check_files,
)
