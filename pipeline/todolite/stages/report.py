"""Write the page that shows the corpus, its labels and the scores."""

import json

from todolite.engine.artifacts import dropped_rows
from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.stages import paths


def run(job: Job) -> None:
    from todolite.report.list_scores import print_list_scores
    from todolite.report.page.render import render_page
    from todolite.report.page.results import Results
    from todolite.report.scores import print_scores

    tables = {path.stem: job.read(path) for path in STAGE.inputs if path != paths.VERDICT}
    labelled = (
        "todos",
        "parsed",
        "completions",
        "commonsense",
        "frames",
        "facets",
        "lists",
        "topics",
        "dataset",
    )
    made_by = {"todos": "ingest", "parsed": "parse"}
    results = Results(
        **{name: table for name, table in tables.items() if name not in ("lists", "topics")},
        verdict=json.loads(paths.VERDICT.read_bytes())["verdict"],
        studies={path.stem: table for path, table in job.read_extras().items()},
        dropped={made_by.get(name, name): dropped_rows(tables[name].schema) for name in labelled},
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
