"""Rerun Bag-of-Words Transfer on two-sequence tables."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pyarrow as pa

from todolite.core.json_memo import look_up_json
from todolite.core.memo import Memo
from todolite.core.progress import cores, progress
from todolite.core.workers import in_processes
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.stages.paths import EPOCH_TIMES, TRANSFER
from todolite.studies.transfer.files import task_folders, vector_file


def run(job: Job) -> None:
    from todolite.model.word_vectors import read_word_vectors
    from todolite.studies.transfer.experiments import epoch_times, task_scores
    from todolite.studies.transfer.metrics import check_labels
    from todolite.studies.transfer.tasks import read_task, words

    params, folders, file = job.params.transfer, task_folders(job.params), vector_file(job.params)
    tasks = {name: read_task(folder)._replace(name=name) for name, folder in folders.items()}
    groups = {name: [tasks[each] for each in (name, *task.auxiliary)] for name, task in params.tasks.items()}
    for name, task in params.tasks.items():
        check_labels(tasks[name], task.metric)
    texts = {text for task in tasks.values() for part in task[1:] for pair in part for text in pair[:2]}
    used = {word for text in texts for word in words(text, params.max_tokens)}
    vectors = read_word_vectors(file, used) if file else {}
    settings = params.model_dump(exclude={"models", "seeds", "loss_weights", "timed"})
    memo = job.memo(__name__, settings, file, *folders.values())

    longest_first = sorted(groups.values(), key=lambda group: -len(group) * len(group[0].train))
    calls = (
        partial(task_scores, group, vectors, params, partial(_remember, memo, group[0].name))
        for group in longest_first
    )
    results = progress(in_processes(calls, cores()), "transfer", "tasks", len(groups))
    scores = {rows[0]["task"]: rows for rows in results}
    job.write(TRANSFER, pa.Table.from_pylist([row for name in groups for row in scores[name]]))
    times = [row for name in params.timed if name in groups for row in epoch_times(groups[name], params)]
    job.write(EPOCH_TIMES, pa.Table.from_pylist(times))


def _remember(memo: Memo, task: str, trial: object, run: Callable[[], Any]) -> Any:
    return look_up_json(memo, [f"{task} {trial}"], lambda _: [run()])[0]


STAGE = Stage(
    run,
    outputs=(TRANSFER, EPOCH_TIMES),
    sections=("transfer", "data"),
    needs=lambda params: Needs(
        {
            "transfer.folder": list(task_folders(params).values()),
            "transfer.word_vectors": [vector_file(params)],
        }
    ),
    target=None,  # its data cannot be downloaded
)
