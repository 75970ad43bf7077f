"""Count the tagged n-grams of the reference text."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.core.progress import progress
from todolite.corpus.public import read_complex_tasks
from todolite.engine.artifacts import write_table
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Shards, Stage
from todolite.params import Params
from todolite.resources.download import download
from todolite.resources.language import spacy_model, use_nltk_corpora
from todolite.resources.public_data import public_file
from todolite.stages.paths import NGRAMS
from todolite.syntax.ngrams import count_ngrams, merge_counts

DEPCC_HOME = "http://ltdata1.informatik.uni-hamburg.de/"


def run_shard(job: Job, shard: int) -> None:
    from todolite.syntax.tagger import Tagger

    tagged = Tagger(spacy_model(job.params.spacy.model)).tag(_sentences(job, shard))
    counts = count_ngrams(progress(tagged, f"n-grams, shard {shard}", "sentences"))
    write_table(job.draft(job.shard_files[shard]), counts)


def run(job: Job) -> None:
    store = job.store()
    job.write(NGRAMS, merge_counts(store, job.shard_files, job.params.ngrams.min_count))
    if not store.count("shards"):
        raise TodoliteError("The text under `ngrams` in params.yaml holds no sentence. Name other files.")


def _sentences(job: Job, shard: int) -> Iterator[str]:
    """A shard takes every n-th sentence of the small sources, and every n-th DepCC file."""
    from todolite.syntax.sentences import depcc_sentences, nltk_sentences, text_sentences

    params = job.params.ngrams
    use_nltk_corpora(*params.nltk_corpora)
    sources = [*map(nltk_sentences, params.nltk_corpora), *map(text_sentences, map(Path, params.text_files))]
    if params.complex_tasks:
        plans = read_complex_tasks(public_file("complex-tasks", job.params.data.folder))
        sources.append(text for task, steps in plans for text in (task, *steps))
    for sentences in sources:
        yield from islice(sentences, shard, params.max_sentences, params.shards)
    for name in _depcc(job.params)[shard :: params.shards]:
        file = Path(name)
        if is_remote := "://" in name:
            file = download(name, job.draft(Path("depcc.gz")), "Change `ngrams.depcc_url` in params.yaml.")
        yield from islice(depcc_sentences(file, name), params.max_sentences)
        if is_remote:
            file.unlink()


def _depcc(params: Params) -> list[str]:
    return [params.ngrams.depcc_url.format(index=index) for index in range(params.ngrams.depcc_files)]


STAGE = Stage(
    run,
    outputs=(NGRAMS,),
    sections=("ngrams", "spacy", "data"),
    needs=lambda params: Needs(
        {
            "ngrams.text_files": params.ngrams.text_files,
            "ngrams.depcc_url": [name for name in _depcc(params) if "://" not in name],
        },
        datasets=["complex-tasks"] if params.ngrams.complex_tasks else [],
        nltk=params.ngrams.nltk_corpora,
        spacy=True,
        own_server=any(not name.startswith(DEPCC_HOME) for name in _depcc(params)),
    ),
    shards=Shards(run_shard, lambda params: params.ngrams.shards),
    shared=True,
)
