from collections.abc import Iterator

import pyarrow as pa

from todolite.corpus.public import LatteTask, read_latte
from todolite.engine.job import Job
from todolite.evaluation.audit.completions import (
    SAMPLE_SCHEMA,
    coverage,
    element_coverage,
    judged_sample,
    precision,
)
from todolite.evaluation.audit.figures import SCHEMA, Figure
from todolite.resources.language import use_nltk_corpora
from todolite.resources.public_data import public_file
from todolite.stages.paths import COMPLETION_SAMPLE, LABEL_QUALITY, NGRAMS, PARSED, TEACHER, TODOS


def run(job: Job) -> None:
    # Each measure imports its own models, so that a run with none takes no time.
    steps = {"verbs": _verbs, "completions": _completions, "teacher": _teacher, "frames": _frames}
    measures = job.params.audit.measures
    figures = [figure._asdict() for name, step in steps.items() if name in measures for figure in step(job)]
    job.write(LABEL_QUALITY, pa.Table.from_pylist(figures, SCHEMA))
    if "completions" not in measures:
        job.write(COMPLETION_SAMPLE, SAMPLE_SCHEMA.empty_table())


def _latte(job: Job) -> list[LatteTask]:
    return read_latte(public_file("ms-latte", job.params.data.folder))


def _verbs(job: Job) -> Iterator[Figure]:
    from todolite.evaluation.audit.verbs import audit_verbs
    from todolite.stages.parse import tagger

    return audit_verbs(_latte(job), tagger(job.params), job.read(NGRAMS), job.params.parse)


def _completions(job: Job) -> Iterator[Figure]:
    """Complete the test part as new to-dos, against the project's corpus."""
    from todolite.labels.completions.completion import main_verbs
    from todolite.labels.frames.identify import label_frames
    from todolite.stages.completions import completer
    from todolite.stages.frames import identifier
    from todolite.stages.parse import tagger
    from todolite.syntax.parse.analysis import parse_texts

    params, tasks = job.params, [task for task in _latte(job) if task.part == "test"]
    todos = [(task.description, task.list_name) for task in tasks]
    new = parse_texts(sorted({todo[0] for todo in todos}), tagger(params), job.read(NGRAMS), params.parse)
    corpus, parsed = job.read(TODOS), pa.concat_tables([job.read(PARSED), new])

    papers = params.completions.model_copy(update={"sources": ["superstring", "template"]})
    yield coverage(
        tasks, completer(job.store(), corpus, parsed, papers).complete(todos)[0], "the paper's sources"
    )
    completions, _ = completer(job.store(), corpus, parsed, params.completions).complete(todos)
    yield coverage(tasks, completions, "our sources")
    job.write(COMPLETION_SAMPLE, sample := judged_sample(tasks, completions))
    yield from precision(sample)

    frames = identifier(params)
    plain = params.frames.model_copy(update={"back_off": []})
    for system, settings in {"without back-off": plain, "with back-off": params.frames}.items():
        yield element_coverage(
            tasks, completions, label_frames(main_verbs(completions), frames, settings)[0], system
        )


def _teacher(job: Job) -> Iterator[Figure]:
    from todolite.evaluation.audit.teacher import audit_teacher
    from todolite.labels.commonsense.generator import Teacher

    return audit_teacher(
        public_file("comet-test", job.params.data.folder), Teacher(TEACHER), job.params.commonsense
    )


def _frames(job: Job) -> Iterator[Figure]:
    from todolite.evaluation.audit.frames import audit_frames
    from todolite.stages.frames import identifier

    use_nltk_corpora("framenet_v17")
    return audit_frames(identifier(job.params))
