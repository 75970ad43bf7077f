"""Write the page that shows the corpus, its labels and the scores."""

from todolite.engine.artifacts import dropped_rows
from todolite.engine.job import Job
from todolite.engine.stage import Stage
from todolite.stages import paths


def run(job: Job) -> None:
    from todolite.report.page.render import render_page
    from todolite.report.page.results import Results
    from todolite.report.scores import print_scores

    tables = {path.stem: job.read(path) for path in STAGE.inputs}
    labelled = ("todos", "parsed", "completions", "commonsense", "frames", "facets", "dataset")
    made_by = {"todos": "ingest", "parsed": "parse"}
    results = Results(
        **tables,
        studies={path.stem: table for path, table in job.read_extras().items()},
        dropped={made_by.get(name, name): dropped_rows(tables[name].schema) for name in labelled},
    )
    job.draft(paths.REPORT).write_bytes(render_page(results))
    print_scores(results.probes)


STAGE = Stage(
    run,
    inputs=(
        *(paths.TODOS, paths.REJECTED, paths.PARSED, paths.COMPLETIONS, paths.COMMONSENSE, paths.FRAMES),
        *(paths.FRAME_ELEMENTS, paths.FACETS, paths.DATASET, paths.LABEL_QUALITY, paths.PROBES),
    ),
    outputs=(paths.REPORT,),
    reads_optional=True,
)
