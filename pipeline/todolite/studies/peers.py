"""The project's encoder and its baselines, by name. The baselines' vectors are cached under work/."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from todolite.encoder.encoder import Encoder
from todolite.engine.job import Job
from todolite.evaluation.tasks import Encode
from todolite.model.pretrained import FrozenEncoder
from todolite.params import Baseline
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import ENCODER, FAST, PACKAGE, TODOS
from todolite.studies.adaptation import adapt
from todolite.studies.bags_of_words import mean_word_vectors, tfidf
from todolite.studies.vector_cache import cached_encoder


def all_encoders(job: Job, cached: bool = True) -> dict[str, Encode]:
    params = job.params.baselines
    encoders: dict[str, Encode] = {
        "todolite": Encoder.load(ENCODER).encode,
        "todolite fast": Encoder.load(FAST).encode,
    }
    encoders |= {baseline.name: transformer(job, baseline, cached) for baseline in params.models}
    if params.word_vectors:
        encoders["word vectors"] = mean_word_vectors(Path(params.word_vectors))
    return encoders | {"TF-IDF": tfidf(*_corpus(job))}


def transformer(job: Job, baseline: Baseline, cached: bool = True) -> Encode:
    folder, max_tokens = pretrained_folder(baseline.model, "baselines.models"), job.params.encoder.max_tokens
    depends_on: list[object] = [folder, baseline.pooling, max_tokens, PACKAGE / "model/pretrained.py"]
    if baseline.adapt_epochs:
        depends_on += [baseline.adapt_epochs, TODOS, PACKAGE / "studies/adaptation.py"]
    file = job.cache_file(*depends_on, name="vectors")
    weights = file.with_suffix(".model") if baseline.adapt_epochs else folder

    if job.forced and cached and baseline.adapt_epochs:
        shutil.rmtree(weights, ignore_errors=True)

    def load() -> Encode:
        if not weights.exists():
            with TemporaryDirectory(dir=file.parent) as scratch:
                adapt(folder, *_corpus(job), baseline.adapt_epochs, max_tokens, Path(scratch, "model"))
                Path(scratch, "model").rename(weights)
        return partial(_encode, FrozenEncoder(weights, max_tokens), baseline.pooling)

    return cached_encoder(load, file, job.forced) if cached else load()


def _encode(frozen: FrozenEncoder, pooling: str, texts: Sequence[str], lists: Sequence[str]) -> np.ndarray:
    """Texts with no list names, such as queries, are read without a separator."""
    return frozen.encode(texts, lists, pooling) if any(lists) else frozen.embed(texts, pooling=pooling)


def _corpus(job: Job) -> tuple[list[str], list[str]]:
    todos = job.read(TODOS)
    return todos["description"].to_pylist(), todos["list"].to_pylist()
