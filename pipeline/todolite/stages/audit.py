"""Measure how right the weak labels are. Each measure imports its own models."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa

from todolite.core.messages import logger
from todolite.corpus.public import latte_tasks
from todolite.engine.job import Job
from todolite.engine.needs import Needs, neighbour_model
from todolite.engine.stage import Stage
from todolite.evaluation.audit.figures import SCHEMA, Figure
from todolite.evaluation.real_lists import list_files, read_lists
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

TRACKER = "tracker.csv"  # in lists/, and optional

log = logger(__name__)


def run(job: Job) -> None:
    from todolite.evaluation.audit.completions import SAMPLE_SCHEMA

    samples = [SAMPLE_SCHEMA.empty_table()]
    steps: dict[str, Callable[[Job], Iterator[Figure]]] = {
        "verbs": _verbs,
        "completions": partial(_completions, samples=samples),
        "lists": partial(_lists, samples=samples),
        "teacher": _teacher,
        "frames": _frames,
    }
    measures = job.params.audit.measures
    figures = [figure._asdict() for name, step in steps.items() if name in measures for figure in step(job)]
    job.write(LABEL_QUALITY, pa.Table.from_pylist(figures, SCHEMA))
    job.write(COMPLETION_SAMPLE, pa.concat_tables(samples))


def _verbs(job: Job) -> Iterator[Figure]:
    from todolite.evaluation.audit.verbs import audit_verbs
    from todolite.syntax.parse.analysis import load_tagger

    params = job.params
    return audit_verbs(latte_tasks(params), load_tagger(params.spacy.model), job.read(NGRAMS), params.parse)


def _parsed_with(job: Job, descriptions: Iterable[str]) -> pa.Table:
    """The corpus's parses, and those of to-dos that are new to it."""
    from todolite.syntax.parse.analysis import load_tagger, parse_texts

    tagger = load_tagger(job.params.spacy.model)
    new = parse_texts(sorted(set(descriptions)), tagger, job.read(NGRAMS), job.params.parse)
    return pa.concat_tables([job.read(PARSED), new])


def _completions(job: Job, samples: list[pa.Table]) -> Iterator[Figure]:
    """Complete the test part as new to-dos, against the project's corpus."""
    from todolite.evaluation.audit.completions import coverage, element_coverage, judged_sample, precision
    from todolite.labels.completions.complete import load_completer
    from todolite.labels.completions.completion import main_verbs
    from todolite.labels.frames.identify import label_frames, load_identifier

    params, tasks = job.params, [task for task in latte_tasks(job.params) if task.part == "test"]
    todos = [(task.description, task.list_name) for task in tasks]
    corpus, parsed = job.read(TODOS), _parsed_with(job, (task.description for task in tasks))

    papers = params.completions.model_copy(update={"sources": ["superstring", "template"]})
    for system, sources in {"the paper's sources": papers, "our sources": params.completions}.items():
        completions, _ = load_completer(job.store(), corpus, parsed, sources).complete(todos)
        yield coverage(tasks, completions, system)
    samples.append(sample := judged_sample(tasks, completions))
    yield from precision(sample)

    frames, verbs = load_identifier(FRAME_MODEL, params), dict(main_verbs(completions))
    plain = params.frames.model_copy(update={"back_off": []})
    for system, settings in {"without back-off": plain, "with back-off": params.frames}.items():
        yield element_coverage(tasks, completions, label_frames(verbs, frames, settings)[0], system)


def _lists(job: Job, samples: list[pa.Table]) -> Iterator[Figure]:
    import pandas as pd

    from todolite.evaluation.audit.lists import audit_completions, audit_verbs, later_tasks
    from todolite.labels.completions.complete import load_completer

    if not (folder := _lists_folder(job.params)):
        log.warning(
            "Warning: real lists are not audited, as `data.folder` has no lists/ (docs/evaluation.md)."
        )
        return
    rows = pd.concat([read_lists(folder, "report"), *map(later_tasks, folder.glob(TRACKER))])
    parsed = _parsed_with(job, rows.description)
    yield from audit_verbs(rows, parsed)
    completer = load_completer(job.store(), job.read(TODOS), parsed, job.params.completions)
    completions, _ = completer.complete(list(zip(rows.description, rows.list, strict=True)))
    figures, sample = audit_completions(rows, completions)
    samples.append(sample)
    yield from figures


def _lists_folder(params: Params) -> Path | None:
    """They have no publisher to download them from."""
    folder = Path(params.data.folder, "lists") if params.data.folder else None
    return folder if folder and folder.is_dir() and "lists" in params.audit.measures else None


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
    lists, measures = _lists_folder(params), set(params.audit.measures)
    completes = bool(measures & {"completions", "lists"})
    return Needs(
        {
            "data.folder": [*map(str, [*list_files(lists).values(), *lists.glob(TRACKER)])] if lists else [],
            "parse.verbs": params.parse.verbs if completes or "verbs" in measures else [],
            "completions.templates": params.completions.templates if completes else [],
        },
        datasets=[name for measure, name in reads.items() if measure in measures],
        models=neighbour_model(params) if completes else {},
        nltk=["framenet_v17"] if "frames" in measures else [],
    )


STAGE = Stage(
    run,
    inputs=(TODOS, NGRAMS, PARSED, TEACHER, FRAME_MODEL),
    outputs=(LABEL_QUALITY, COMPLETION_SAMPLE),
    sections=("audit", "data", "spacy", "parse", "completions", "commonsense", "frame_model", "frames"),
    needs=_needs,
)
