"""Measure how right the weak labels are. Each measure imports its own models."""

from collections.abc import Iterator

import pyarrow as pa

from todolite.corpus.public import latte_tasks
from todolite.engine.job import Job
from todolite.engine.needs import Needs, neighbour_model
from todolite.engine.stage import Stage
from todolite.evaluation.audit.figures import SCHEMA, Figure
from todolite.params import Params
from todolite.resources.language import use_nltk_corpora
from todolite.resources.public_data import public_file
from todolite.stages.paths import (
    COMPLETION_SAMPLE,
    FRAME_MODEL,
    LABEL_QUALITY,
    NGRAMS,
    PARSED,
    TEACHER,
    TODOS,
)


def run(job: Job) -> None:
    from todolite.evaluation.audit.completions import SAMPLE_SCHEMA

    steps = {"verbs": _verbs, "completions": _completions, "teacher": _teacher, "frames": _frames}
    measures = job.params.audit.measures
    figures = [figure._asdict() for name, step in steps.items() if name in measures for figure in step(job)]
    job.write(LABEL_QUALITY, pa.Table.from_pylist(figures, SCHEMA))
    if "completions" not in measures:
        job.write(COMPLETION_SAMPLE, SAMPLE_SCHEMA.empty_table())


def _verbs(job: Job) -> Iterator[Figure]:
    from todolite.evaluation.audit.verbs import audit_verbs
    from todolite.syntax.parse.analysis import load_tagger

    params = job.params
    return audit_verbs(latte_tasks(params), load_tagger(params.spacy.model), job.read(NGRAMS), params.parse)


def _completions(job: Job) -> Iterator[Figure]:
    """Complete the test part as new to-dos, against the project's corpus."""
    from todolite.evaluation.audit.completions import coverage, element_coverage, judged_sample, precision
    from todolite.labels.completions.complete import load_completer
    from todolite.labels.completions.completion import main_verbs
    from todolite.labels.frames.identify import label_frames, load_identifier
    from todolite.syntax.parse.analysis import load_tagger, parse_texts

    params, tasks = job.params, [task for task in latte_tasks(job.params) if task.part == "test"]
    todos, tagger = [(task.description, task.list_name) for task in tasks], load_tagger(params.spacy.model)
    new = parse_texts(sorted({todo[0] for todo in todos}), tagger, job.read(NGRAMS), params.parse)
    corpus, parsed = job.read(TODOS), pa.concat_tables([job.read(PARSED), new])

    papers = params.completions.model_copy(update={"sources": ["superstring", "template"]})
    for system, sources in {"the paper's sources": papers, "our sources": params.completions}.items():
        completions, _ = load_completer(job.store(), corpus, parsed, sources).complete(todos)
        yield coverage(tasks, completions, system)
    job.write(COMPLETION_SAMPLE, sample := judged_sample(tasks, completions))
    yield from precision(sample)

    frames, verbs = load_identifier(FRAME_MODEL, params), dict(main_verbs(completions))
    plain = params.frames.model_copy(update={"back_off": []})
    for system, settings in {"without back-off": plain, "with back-off": params.frames}.items():
        yield element_coverage(tasks, completions, label_frames(verbs, frames, settings)[0], system)


def _teacher(job: Job) -> Iterator[Figure]:
    from todolite.evaluation.audit.teacher import audit_teacher
    from todolite.labels.commonsense.generator import Teacher

    prompts = public_file("comet-test", job.params.data.folder)
    return audit_teacher(prompts, Teacher(TEACHER), job.params.commonsense)


def _frames(job: Job) -> Iterator[Figure]:
    from todolite.evaluation.audit.frames import audit_frames
    from todolite.labels.frames.identify import load_identifier

    use_nltk_corpora("framenet_v17")
    return audit_frames(load_identifier(FRAME_MODEL, job.params))


def _needs(params: Params) -> Needs:
    reads = {"verbs": "ms-latte", "completions": "ms-latte", "teacher": "comet-test"}
    return Needs(
        datasets=[name for measure, name in reads.items() if measure in params.audit.measures],
        models=neighbour_model(params) if "completions" in params.audit.measures else {},
        nltk=["framenet_v17"] if "frames" in params.audit.measures else [],
    )


STAGE = Stage(
    run,
    inputs=(TODOS, NGRAMS, PARSED, TEACHER, FRAME_MODEL),
    outputs=(LABEL_QUALITY, COMPLETION_SAMPLE),
    sections=("audit", "data", "spacy", "parse", "completions", "commonsense", "frame_model", "frames"),
    needs=_needs,
)
