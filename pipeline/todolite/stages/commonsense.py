from collections import Counter
from pathlib import Path

from todolite.core.hashing import text_hash
from todolite.engine.artifacts import dropped_rows, read_schema, write_table
from todolite.engine.job import Job
from todolite.labels.commonsense import generator
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.commonsense.labelling import SCHEMA, label_commonsense
from todolite.labels.completions.completion import stored_main_verbs
from todolite.stages.paths import COMMONSENSE, COMPLETIONS, TEACHER
from todolite.store import chunked, tallied


def run_shard(job: Job, shard: int) -> None:
    params = job.params.commonsense
    own = (
        pair
        for pair in stored_main_verbs(job.store(COMPLETIONS))
        if text_hash(pair[0]) % params.shards == shard
    )
    teacher = Teacher(
        TEACHER, job.cache_file(TEACHER, Path(generator.__file__)), refresh=job.forced, shard=shard
    )
    dropped: Counter[str] = Counter()
    chunks = (label_commonsense(dict(chunk), teacher, params) for chunk in chunked(own))
    write_table(job.draft(job.shard_files[shard]), tallied(chunks, dropped), dropped)


def run(job: Job) -> None:
    dropped = sum(
        (Counter(dropped_rows(read_schema(file).empty_table())) for file in job.shard_files), Counter[str]()
    )
    store = job.store()
    store.add(shards=job.shard_files)
    job.write(COMMONSENSE, store.tables("FROM shards ORDER BY text, relation DESC, rank", SCHEMA), dropped)
