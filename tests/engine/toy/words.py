"""Gather words in shards, into a folder that projects share."""

import os
from pathlib import Path

from todolite.engine.needs import Needs
from todolite.engine.stage import Shards, Stage

WORDS = Path("models/words")


def run_shard(job, shard):
    os.system(os.environ.get(f"DURING_SHARD_{shard}", ""))
    params = job.params.ngrams
    words = " ".join(["buy call feed", *(Path(name).read_text() for name in params.text_files)]).split()
    job.draft(job.shard_files[shard]).write_text(" ".join(words[shard :: params.shards]))


def run(job):
    job.draft(WORDS).mkdir()
    words = sorted(word for file in job.shard_files for word in file.read_text().split())
    (job.draft(WORDS) / "words.txt").write_text(" ".join(words))


STAGE = Stage(
    run,
    (WORDS,),
    sections=("ngrams",),
    needs=lambda params: Needs({"ngrams.text_files": params.ngrams.text_files}),
    shards=Shards(run_shard, lambda params: params.ngrams.shards),
    shared=True,
)
