from functools import cache
from typing import Any

from todolite.engine.job import Job
from todolite.labels.completions.complete import Completer
from todolite.params import CompletionParams
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import COMPLETIONS, PARSED, TODOS
from todolite.store import Store, TableLike


def run(job: Job) -> None:
    todos = job.file(TODOS)
    job.write(
        COMPLETIONS, *completer(job.store(), todos, job.file(PARSED), job.params.completions).stream(todos)
    )


def completer(store: Store, corpus: TableLike, parsed: TableLike, params: CompletionParams) -> Completer:
    @cache
    def encoder() -> Any:
        from todolite.model.pretrained import FrozenEncoder  # slow, and only neighbours need it

        folder = pretrained_folder(params.neighbour_encoder, "completions.neighbour_encoder")
        return FrozenEncoder(folder, max_tokens=32)

    if "wordnet" in params.sources:
        use_nltk_corpora("wordnet")
    return Completer(
        store, corpus, parsed, params, lambda texts: encoder().embed(texts, "finding neighbours")
    )
