"""Write the page that shows the corpus, its labels and the scores."""

import json

from todolite.core.facets.vocabulary import facet_names
from todolite.engine.artifacts import read_drops, read_schema
from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.report.page.results import Results
from todolite.stages import paths

_LABELS = paths.COMPLETIONS, paths.COMMONSENSE, paths.FRAMES, paths.FACETS, paths.LISTS, paths.TOPICS
_DROPPED_BY = {"ingest": paths.TODOS, "parse": paths.PARSED, "llm": paths.LLM_LABELS} | {
    path.stem: path for path in (*_LABELS, paths.DATASET)
}
_STORED = (
    *(paths.TODOS, paths.REJECTED, paths.HELD_OUT, paths.PARSED),
    *(*_LABELS, paths.FRAME_ELEMENTS, paths.DATASET, *paths.JUDGED, paths.COMPLETION_SAMPLE),
)
_SCORES = paths.LABEL_QUALITY, paths.PROBES, paths.LIST_SCORES, paths.FACET_SCORES


def run(job: Job) -> None:
    from todolite.report.list_scores import print_list_scores, verdict_text
    from todolite.report.page.render import render_page
    from todolite.report.scores import print_scores

    results = read_results(job)
    job.draft(paths.REPORT).write_bytes(render_page(results))
    print_scores(results.probes)
    print_list_scores(results.list_scores, verdict_text(results.verdict))


def read_results(job: Job) -> Results:
    from pyarrow import csv

    return Results(
        store=job.store(*_STORED),
        dropped={stage: read_drops(job.file(path)) for stage, path in _DROPPED_BY.items()},
        facets=facet_names(read_schema(paths.FACETS).names),
        **{path.stem: job.read(path) for path in _SCORES},
        task_losses=csv.read_csv(paths.TASK_LOSSES),
        checkpoint=json.loads((paths.CHECKPOINT / "checkpoint.json").read_bytes()),
        event_frames=sorted(json.loads((paths.FRAME_MODEL / "lexicon.json").read_bytes())["events"]),
        verdict=json.loads(paths.VERDICT.read_bytes()),
        studies={path.stem: table for path, table in job.read_extras().items()},
    )


STAGE = Stage(
    run,
    inputs=(
        *(*_STORED, paths.LLM_LABELS, *_SCORES),
        *(paths.VERDICT, paths.TASK_LOSSES, paths.CHECKPOINT, paths.FRAME_MODEL),
    ),
    outputs=(paths.REPORT,),
    reads_optional=True,
)
