from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from todolite.labels.completions.complete import Completer
from todolite.params import CompletionParams
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.job import Job
from todolite.stages.paths import COMPLETIONS, PARSED, TODOS


def run(job: Job) -> None:
    todos = job.read(TODOS)
    pairs = list(zip(todos["description"].to_pylist(), todos["list"].to_pylist(), strict=True))
    job.write(COMPLETIONS, *completer(todos, job.read(PARSED), job.params.completions).complete(pairs))


def completer(corpus: pa.Table, parsed: pa.Table, params: CompletionParams) -> Completer:
    def embed(texts: Sequence[str]) -> np.ndarray:
        from todolite.model.pretrained import FrozenEncoder  # slow, and only neighbours need it

        folder = pretrained_folder(params.neighbour_encoder, "completions.neighbour_encoder")
        return FrozenEncoder(folder, max_tokens=32).embed(texts, "finding neighbours")

    if "wordnet" in params.sources:
        use_nltk_corpora("wordnet")
    return Completer(corpus, parsed, params, embed)
