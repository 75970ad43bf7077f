"""Write the page that shows the corpus, its labels and the scores."""

import json

from todolite.engine.artifacts import dropped_rows, read_schema
from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.stages import paths

_LABELS = paths.COMPLETIONS, paths.COMMONSENSE, paths.FRAMES, paths.FACETS, paths.LISTS, paths.TOPICS
_DROPPED_BY = {"ingest": paths.TODOS, "parse": paths.PARSED} | {
    path.stem: path for path in (*_LABELS, paths.DATASET)
}
_NOT_SHOWN = paths.LISTS, paths.TOPICS, paths.VERDICT  # as tables


def run(job: Job) -> None:
    from todolite.report.list_scores import print_list_scores
    from todolite.report.page.render import render_page
    from todolite.report.page.results import Results
    from todolite.report.scores import print_scores

    results = Results(
        **{path.stem: job.read(path) for path in STAGE.inputs if path not in _NOT_SHOWN},
        verdict=json.loads(paths.VERDICT.read_bytes())["verdict"],
        studies={path.stem: table for path, table in job.read_extras().items()},
        dropped={stage: dropped_rows(read_schema(job.file(path))) for stage, path in _DROPPED_BY.items()},
    )
    job.draft(paths.REPORT).write_bytes(render_page(results))
    print_scores(results.probes)
    print_list_scores(results.list_scores, results.verdict)


STAGE = Stage(
    run,
    inputs=(
        *(paths.TODOS, paths.REJECTED, paths.PARSED, paths.COMPLETIONS, paths.COMMONSENSE, paths.FRAMES),
        *(paths.FRAME_ELEMENTS, paths.FACETS, paths.DATASET, paths.LABEL_QUALITY, paths.PROBES),
        *(paths.LISTS, paths.TOPICS, paths.LIST_SCORES, paths.VERDICT),
    ),
    outputs=(paths.REPORT,),
    reads_optional=True,
)
