from collections import Counter
from pathlib import Path

import pyarrow as pa

from todolite.hashing import text_hash
from todolite.labels.commonsense import generator
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.commonsense.labelling import label_commonsense
from todolite.labels.completions.completion import main_verbs
from todolite.stages.artifacts import dropped_rows, read_table, write_table
from todolite.stages.job import Job
from todolite.stages.paths import COMMONSENSE, COMPLETIONS, TEACHER


def run_shard(job: Job, shard: int) -> None:
    params = job.params.commonsense
    everything = main_verbs(job.read(COMPLETIONS))
    verbs = {text: verb for text, verb in everything.items() if text_hash(text) % params.shards == shard}
    teacher = Teacher(TEACHER, job.cache_file(TEACHER, Path(generator.__file__)), refresh=job.forced)
    write_table(job.draft(job.shard_files[shard]), *label_commonsense(verbs, teacher, params))


def run(job: Job) -> None:
    shards = [read_table(file) for file in job.shard_files]
    dropped = sum((Counter(dropped_rows(shard)) for shard in shards), Counter[str]())
    order = [("text", "ascending"), ("relation", "descending"), ("rank", "ascending")]
    job.write(COMMONSENSE, pa.concat_tables(shards).sort_by(order).combine_chunks(), dropped)
