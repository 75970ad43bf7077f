"""Generate the prerequisites and goals of each completion."""

import sys

from todolite.core.drops import Drops
from todolite.core.hashing import text_hash
from todolite.core.memo import Memo
from todolite.engine.artifacts import read_drops, write_table
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Shards, Stage
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.commonsense.labelling import label_commonsense
from todolite.labels.commonsense.placement import visible_gpus
from todolite.labels.completions.completion import main_verbs
from todolite.stages.paths import COMMONSENSE, COMPLETIONS, JUDGED_COMMONSENSE, LLM_LABELS, TEACHER
from todolite.store import chunked, tallied


def _memos(job: Job) -> tuple[Memo, Memo]:
    """The teacher's beams outlast a change of the filters. What these keep is quicker to read back."""
    settings = job.params.commonsense.model_dump(exclude={"shards"})
    return job.memo(Teacher.__module__, TEACHER), job.memo(label_commonsense.__module__, TEACHER, settings)


def run_shard(job: Job, shard: int) -> None:
    params, verbs = job.params.commonsense, main_verbs(job.file(COMPLETIONS), job.store())
    own = (pair for pair in verbs if text_hash(pair[0]) % params.shards == shard)
    beams, kept = (memo.part(shard) for memo in _memos(job))
    teacher, dropped = Teacher(TEACHER, beams, shard), Drops()
    chunks = (label_commonsense(dict(chunk), teacher, params, kept) for chunk in chunked(own))
    write_table(job.draft(job.shard_files[shard]), tallied(chunks, dropped), dropped)


def run(job: Job) -> None:
    from todolite.labels.commonsense.revising import RELATIONS, revise_commonsense
    from todolite.labels.corrections import Review, of_kinds, read_corrections

    for memo in _memos(job):
        memo.gather_parts()
    store, dropped = job.store(COMPLETIONS, LLM_LABELS), Drops()
    store.add(answers=job.shard_files)
    for file in job.shard_files:
        dropped.absorb(read_drops(file))
    review = Review(of_kinds(read_corrections(job.params.corrections.files), *RELATIONS))
    job.write(COMMONSENSE, revise_commonsense(store, review, dropped), dropped)
    job.write(JUDGED_COMMONSENSE, review.judged())


STAGE = Stage(
    run,
    inputs=(COMPLETIONS, TEACHER, LLM_LABELS),
    outputs=(COMMONSENSE, JUDGED_COMMONSENSE),
    sections=("commonsense", "corrections"),
    needs=lambda params: Needs({"corrections.files": params.corrections.files}),
    # Each shard loads the teacher onto a GPU, if there are any.
    shards=Shards(run_shard, lambda params: params.commonsense.shards, lambda: visible_gpus() or sys.maxsize),
)
