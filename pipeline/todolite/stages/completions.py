"""Expand each to-do into the longer ones that it could stand for."""

from todolite.core.drops import Drops
from todolite.core.verbs import leading_verb
from todolite.corpus.barred import Barred
from todolite.engine.job import Job
from todolite.engine.needs import Needs, neighbour_model
from todolite.engine.stage import Stage
from todolite.labels.completions.completion import Completion
from todolite.labels.llm.table import SOURCE, labels_by_todo
from todolite.params import Params
from todolite.stages.paths import COMPLETIONS, HELD_OUT, JUDGED_COMPLETIONS, LLM_LABELS, PARSED, TODOS


def run(job: Job) -> None:
    from todolite.labels.completions.complete import Completer
    from todolite.labels.completions.vectors import encoder_folder, neighbour_vectors
    from todolite.labels.corrections import Review, of_kinds, read_corrections

    params = job.params
    review = Review(of_kinds(read_corrections(params.corrections.files), "completion"))
    offered = {
        todo: Completion(
            text, leading_verb(text), SOURCE, params.llm.confidence, f"{params.llm.model} wrote it"
        )
        for todo, labels in labels_by_todo(job.read(LLM_LABELS)).items()
        if (text := labels.get("completion"))
    }
    embed, store = None, job.store(TODOS, PARSED, HELD_OUT)
    if "neighbours" in params.completions.sources:
        memo = job.memo(neighbour_vectors.__module__, encoder_folder(params.completions))
        embed = neighbour_vectors(params.completions, memo)
    # A held-out to-do is completed, but has no say in another's completions.
    completer = Completer(store, params.completions, embed, Barred(store).filter("todos", Drops()))
    job.write(COMPLETIONS, *completer.stream(TODOS, offered, review))
    job.write(JUDGED_COMPLETIONS, review.judged())


def _check_templates(params: Params) -> None:
    from todolite.labels.completions.templates import read_templates

    read_templates(params.completions.templates)


STAGE = Stage(
    run,
    inputs=(TODOS, PARSED, HELD_OUT, LLM_LABELS),
    outputs=(COMPLETIONS, JUDGED_COMPLETIONS),
    sections=("completions", "corrections", "llm"),
    needs=lambda params: Needs(
        {
            "completions.templates": params.completions.templates,
            "corrections.files": params.corrections.files,
        },
        neighbour_model(params),
        nltk=["wordnet"],
    ),
    check=_check_templates,
)
