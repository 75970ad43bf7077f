from todolite.engine.artifacts import dropped_rows
from todolite.engine.job import Job
from todolite.report.page.render import render_page
from todolite.report.page.results import Results
from todolite.report.scores import print_scores
from todolite.stages import paths


def run(job: Job) -> None:
    todos, parsed, completions = map(job.read, (paths.TODOS, paths.PARSED, paths.COMPLETIONS))
    commonsense, frames = map(job.read, (paths.COMMONSENSE, paths.FRAMES))
    facets, dataset = map(job.read, (paths.FACETS, paths.DATASET))
    made_by = {
        "ingest": todos,
        "parse": parsed,
        "completions": completions,
        "commonsense": commonsense,
        "frames": frames,
        "facets": facets,
        "dataset": dataset,
    }
    results = Results(
        todos=todos,
        rejected=job.read(paths.REJECTED),
        parsed=parsed,
        completions=completions,
        commonsense=commonsense,
        frames=frames,
        frame_elements=job.read(paths.FRAME_ELEMENTS),
        facets=facets,
        dataset=dataset,
        label_quality=job.read(paths.LABEL_QUALITY),
        probes=job.read(paths.PROBES),
        studies={path.stem: table for path, table in job.read_extras().items()},
        dropped={stage: dropped_rows(table) for stage, table in made_by.items()},
    )
    job.draft(paths.REPORT).write_bytes(render_page(results))
    print_scores(results.probes)
