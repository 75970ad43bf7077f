from collections import Counter

import pyarrow as pa

from todolite.hashing import text_hash
from todolite.stages.artifacts import dropped_rows, read_table, write_table
from todolite.stages.job import Job
from todolite.stages.paths import COMMONSENSE, COMPLETIONS, TEACHER


def run_shard(job: Job, shard: int) -> None:
    # Gathering needs no model.
    from todolite.labels.commonsense.generator import Teacher
    from todolite.labels.commonsense.labelling import label_commonsense

    params, completions = job.params.commonsense, job.read(COMPLETIONS)
    pairs = zip(completions["completion"].to_pylist(), completions["verb"].to_pylist(), strict=True)
    verbs = {text: verb for text, verb in pairs if text_hash(text) % params.shards == shard}
    write_table(job.draft(job.shard_files[shard]), *label_commonsense(verbs, Teacher(TEACHER), params))


def run(job: Job) -> None:
    shards = [read_table(file) for file in job.shard_files]
    dropped = sum((Counter(dropped_rows(shard)) for shard in shards), Counter[str]())
    order = [("text", "ascending"), ("relation", "descending"), ("rank", "ascending")]
    job.write(COMMONSENSE, pa.concat_tables(shards).sort_by(order).combine_chunks(), dropped)
