import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyarrow as pa
from joblib import Parallel, delayed, parallel_config

from todolite.core.atomic import replacing
from todolite.core.hashing import text_hash
from todolite.core.progress import cores, progress
from todolite.engine.job import Job
from todolite.model.word_vectors import read_word_vectors
from todolite.stages.paths import EPOCH_TIMES, PACKAGE, TRANSFER
from todolite.studies.transfer.experiments import Row, Trial, epoch_times, task_scores
from todolite.studies.transfer.files import task_folders, vector_file
from todolite.studies.transfer.metrics import check_labels
from todolite.studies.transfer.tasks import read_task, words

CODE = ("transfer", "model/dan.py", "model/unigram.py", "training/loop.py", "training/optimizers.py")


def run(job: Job) -> None:
    params, folders, file = job.params.transfer, task_folders(job.params), vector_file(job.params)
    tasks = {name: read_task(folder)._replace(name=name) for name, folder in folders.items()}
    groups = {name: [tasks[each] for each in (name, *task.auxiliary)] for name, task in params.tasks.items()}
    for name, task in params.tasks.items():
        check_labels(tasks[name], task.metric)
    texts = {text for task in tasks.values() for part in task[1:] for pair in part for text in pair[:2]}
    vectors = (
        read_word_vectors(file, {word for text in texts for word in words(text, params.max_tokens)})
        if file
        else {}
    )

    settings = params.model_dump(exclude={"models", "seeds", "loss_weights", "timed"})
    cache = job.cache_file(settings, file, *folders.values(), *(PACKAGE / name for name in CODE))
    longest_first = sorted(groups.values(), key=lambda group: -len(group) * len(group[0].train))
    with parallel_config("loky", inner_max_num_threads=1):
        results = Parallel(cores(), return_as="generator")(
            delayed(task_scores)(group, vectors, params, partial(_remember, cache, group[0].name, job.forced))
            for group in longest_first
        )
        scores = {rows[0]["task"]: rows for rows in progress(results, "transfer", "tasks", len(groups))}
    job.write(TRANSFER, pa.Table.from_pylist([row for name in groups for row in scores[name]]))
    times = [row for name in params.timed if name in groups for row in epoch_times(groups[name], params)]
    job.write(EPOCH_TIMES, pa.Table.from_pylist(times))


def _remember(cache: Path, task: str, forced: bool, trial: Trial, run: Callable[[], Row]) -> Row:
    file = cache / f"{text_hash(f'{task} {trial}'):016x}.json"
    if forced or not file.exists():
        row = run()
        with replacing(file) as draft:
            draft.write_text(json.dumps(row))
    return json.loads(file.read_bytes())
