"""Score the encoders and their base on labelled to-dos."""

import json
from pathlib import Path

from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.params import Params
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import (
    BEFORE_LISTS,
    ENCODER,
    FACET_SCORES,
    FACETS,
    FAST,
    FITTED_PROBES,
    METRICS,
    PROBE_PLOT,
    PROBES,
)


def run(job: Job) -> None:
    from pyarrow import csv

    from todolite.comparison.remembering import RememberingEncoder
    from todolite.evaluation.compare import compare
    from todolite.evaluation.facet_scores import facet_scores
    from todolite.evaluation.fitted_probes import fit_probes
    from todolite.evaluation.probe_sets import probe_sets, starter_set
    from todolite.evaluation.tasks import Encode
    from todolite.labels.facets.own_tables import read_own_tables
    from todolite.model.pretrained import FrozenEncoder
    from todolite.report.scores import nested_means, plot_rows
    from todolite.starter.labelled import LABELLED
    from todolite.todos.probes import write_probes

    params = job.params
    base = FrozenEncoder(pretrained_folder(params.encoder.base, "encoder.base"), params.encoder.max_tokens)
    encoder, rival, fast = map(RememberingEncoder.load, (ENCODER, BEFORE_LISTS, FAST))
    scored: dict[str, Encode] = {"todolite": encoder.encode, "fast": fast.encode, "base": base.encode}
    sets = list(probe_sets(params, encoder.trained_on))
    probes = compare(sets, scored, params.probe, tuned=params.probe.protocol == "paper")
    job.write(PROBES, probes)
    job.draft(METRICS).write_text(json.dumps(nested_means(probes), indent=1) + "\n")
    csv.write_csv(plot_rows(probes), job.draft(PROBE_PLOT))
    own, ours = read_own_tables(params.facets, params.ingest.columns), {"todolite": encoder, "fast": fast}
    job.write(FACET_SCORES, facet_scores(own, job.read(FACETS), ours, base.encode))

    # Landes is a test set throughout. The user's labels win over MS-LaTTE's, and those over the starter's.
    fitted_on = [each for each in sets if each.origin == "user"]
    fitted_on += [*(each for each in sets if each.name == "ms-latte"), starter_set(LABELLED)]
    # The verdict may say to ship the rival, so it gets probes too.
    shipped = {each.fingerprint: each.encode for each in (encoder, rival)}
    write_probes(
        job.draft(FITTED_PROBES), {key: fit_probes(fitted_on, each) for key, each in shipped.items()}
    )


def _check_tables(params: Params) -> None:
    for table in params.probe.tables:
        from todolite.evaluation.probe_sets import user_set

        user_set(Path(table.file), table.labels, params.ingest.columns)


STAGE = Stage(
    run,
    inputs=(ENCODER, BEFORE_LISTS, FAST, FACETS),
    outputs=(PROBES, METRICS, PROBE_PLOT, FITTED_PROBES, FACET_SCORES),
    sections=("probe", "facets", "encoder", "ingest", "data"),
    needs=lambda params: Needs(
        {"probe.tables": params.probe.files, "facets.tables": params.facets.files},
        {"encoder.base": params.encoder.base},
        benchmarks=params.probe.datasets,
    ),
    check=_check_tables,
    metrics=(METRICS,),
    plots={
        "probes": {
            "template": "bar_horizontal",
            "x": "score",
            "y": {str(PROBE_PLOT): "probe"},
            "title": "Probe scores",
        }
    },
    summary="todolite show scores",
)
