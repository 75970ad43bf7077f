from functools import partial

import pyarrow as pa

from todolite.corpus.public import read_latte
from todolite.engine.job import Job
from todolite.evaluation.resampling import with_interval
from todolite.evaluation.tasks import Encode
from todolite.resources.public_data import public_file
from todolite.stages.paths import COMMANDS, ENCODER, FAST
from todolite.starter.users.invented import read_users
from todolite.starter.users.test import TEST_USERS
from todolite.starter.users.validation import VALIDATION_USERS
from todolite.studies.commands import on_latte, on_users
from todolite.studies.peers import transformer
from todolite.studies.systems import Commands, Cosines, System, fit_tfidf
from todolite.studies.vector_cache import cached_encoder
from todolite.todos.calibrated import CalibratedEncoder


def run(job: Job) -> None:
    part, model, fast = (
        job.params.commands.part,
        CalibratedEncoder.load(ENCODER),
        CalibratedEncoder.load(FAST),
    )
    validation, users = (
        read_users(VALIDATION_USERS),
        read_users(TEST_USERS if part == "test" else VALIDATION_USERS),
    )
    tasks = [
        task for task in read_latte(public_file("ms-latte", job.params.data.folder)) if task.part == part
    ]

    def peer(encode: Encode) -> Cosines:
        return Cosines(lambda todos: encode, validation)

    own = cached_encoder(lambda: model.encode, job.cache_file(ENCODER, name="vectors"), job.forced)
    systems: dict[str, System] = {
        "todolite": Commands(model, own),
        "todolite fast": Commands(fast, fast.encode),
        **{baseline.name: peer(transformer(job, baseline)) for baseline in job.params.commands.models},
        "TF-IDF": Cosines(partial(fit_tfidf, characters=False), validation),
        "TF-IDF of characters": Cosines(partial(fit_tfidf, characters=True), validation),
    }
    rows = [
        {"encoder": name, "part": part, "measure": measure, **with_interval(resampled), "labels": labels}
        for name, system in systems.items()
        for labels, scores in (("human", on_latte(system, tasks)), ("model", on_users(system, users)))
        for measure, resampled in scores.items()
    ]
    job.write(COMMANDS, pa.Table.from_pylist(rows))
