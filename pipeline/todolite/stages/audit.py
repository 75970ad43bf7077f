"""Measure how right the weak labels are. Each measure imports its own models."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from todolite.core.messages import logger
from todolite.corpus.public import latte_tasks
from todolite.engine.job import Job
from todolite.engine.needs import Needs, neighbour_model
from todolite.engine.stage import Stage
from todolite.evaluation.audit.figures import SAMPLE_SCHEMA, SCHEMA, Figure, mean_figure, wording_hash
from todolite.evaluation.real_lists import by_kind, later_tasks, list_files, read_lists
from todolite.params import CompletionParams, Params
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

if TYPE_CHECKING:
    from pandas import DataFrame

LATTE = "MS-LaTTE test part"
LATTE_SAMPLE, LISTS_SAMPLE = 200, 100  # completions to judge, of each kind of list
TRACKER = "tracker.csv"  # in lists/, and optional

log = logger(__name__)


def run(job: Job) -> None:
    samples: list[DataFrame] = []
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
    judged = (pa.Table.from_pandas(each, SAMPLE_SCHEMA, preserve_index=False) for each in samples)
    job.write(COMPLETION_SAMPLE, pa.concat_tables([SAMPLE_SCHEMA.empty_table(), *judged]))


def _verbs(job: Job) -> Iterator[Figure]:
    from todolite.evaluation.audit.verbs import audit_verbs
    from todolite.syntax.parse.analysis import load_tagger

    params = job.params
    return audit_verbs(latte_tasks(params), load_tagger(params.spacy.model), job.read(NGRAMS), params.parse)


def _parsed_with(job: Job, todos: "DataFrame") -> pa.Table:
    """The corpus's parses, and those of to-dos that are new to it."""
    from todolite.syntax.parse.analysis import load_tagger, parse_texts

    tagger = load_tagger(job.params.spacy.model)
    new = parse_texts(sorted(set(todos.description)), tagger, job.read(NGRAMS), job.params.parse)
    return pa.concat_tables([job.read(PARSED), new])


def _completed(job: Job, todos: "DataFrame", parsed: pa.Table, params: CompletionParams) -> pa.Table:
    """Complete them as new to-dos, against the project's corpus."""
    from todolite.labels.completions.complete import Completer

    (store := job.store(TODOS)).add(parsed=parsed)
    return Completer(store, params).complete(list(zip(todos.description, todos.list, strict=True)))[0]


def _completions(job: Job, samples: list["DataFrame"]) -> Iterator[Figure]:
    import pandas as pd

    from todolite.evaluation.audit.completions import coverage, judged_sample, precision, with_verb_phrases
    from todolite.labels.completions.completion import main_verbs
    from todolite.labels.frames.identify import label_frames, load_identifier

    params, tasks = job.params, pd.DataFrame(latte_tasks(job.params)).query("part == 'test'")
    tasks = tasks.assign(list=tasks.list_name, kind=LATTE, draw=tasks.id.map(wording_hash))
    parsed = _parsed_with(job, tasks)
    papers = params.completions.model_copy(update={"sources": ["superstring", "template"]})
    for system, sources in {"the paper's sources": papers, "our sources": params.completions}.items():
        completions = _completed(job, tasks, parsed, sources)
        yield coverage(rows := with_verb_phrases(tasks, completions), LATTE, system)
    samples.append(sample := judged_sample(rows, LATTE_SAMPLE, "completions"))
    yield from precision(sample, f"sample of the {LATTE}")

    frames, verbs = load_identifier(FRAME_MODEL, params), dict(main_verbs(completions))
    plain = params.frames.model_copy(update={"back_off": []})
    for system, settings in {"without back-off": plain, "with back-off": params.frames}.items():
        framed = label_frames(verbs, frames, settings)[0]["text"].to_pylist()
        is_framed = rows.completion.dropna().isin(framed)
        yield mean_figure("Verb phrases with frame elements", LATTE, system, is_framed)


def _lists(job: Job, samples: list["DataFrame"]) -> Iterator[Figure]:
    import pandas as pd

    from todolite.evaluation.audit.completions import coverage, judged_sample, precision, with_verb_phrases
    from todolite.evaluation.audit.verbs import audit_list_verbs

    if not (folder := _lists_folder(job.params)):
        log.warning(
            "Warning: real lists are not audited, as `data.folder` has no lists/ (docs/evaluation.md)."
        )
        return
    rows = pd.concat([read_lists(folder, "report"), *map(later_tasks, folder.glob(TRACKER))])
    yield from audit_list_verbs(rows, parsed := _parsed_with(job, rows))
    rows = with_verb_phrases(rows, _completed(job, rows, parsed, job.params.completions))
    yield from (coverage(part, data, "our sources") for data, part in by_kind(rows))
    ids = rows.description.map(wording_hash)
    samples.append(sample := judged_sample(rows.assign(id=ids, draw=ids), LISTS_SAMPLE, "list_completions"))
    yield from (figure for data, part in by_kind(sample) for figure in precision(part, data))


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
