import json
from collections.abc import Iterator
from pathlib import Path

from pyarrow import csv

from todolite.engine.job import Job
from todolite.evaluation.compare import compare
from todolite.evaluation.fitted_probes import fit_probes
from todolite.evaluation.probe_sets import landes_set, latte_set, starter_set, user_set
from todolite.evaluation.tasks import Encode, ProbeSet
from todolite.model.pretrained import FrozenEncoder
from todolite.params import Params
from todolite.report.scores import nested_means, plot_rows
from todolite.resources.hub import pretrained_folder
from todolite.resources.public_data import public_file
from todolite.stages.paths import ENCODER, FAST, FITTED_PROBES, METRICS, PROBE_PLOT, PROBES
from todolite.starter.labelled import LABELLED
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.probes import write_probes


def run(job: Job) -> None:
    base = FrozenEncoder(
        pretrained_folder(job.params.encoder.base, "encoder.base"), job.params.encoder.max_tokens
    )
    encoder, sets = CalibratedEncoder.load(ENCODER), list(probe_sets(job.params))
    encoders: dict[str, Encode] = {
        "todolite": encoder.encode,
        "fast": CalibratedEncoder.load(FAST).encode,
        "base": base.encode,
    }
    probes = compare(sets, encoders, job.params.probe)
    job.write(PROBES, probes)
    job.draft(METRICS).write_text(json.dumps(nested_means(probes), indent=1) + "\n")
    csv.write_csv(plot_rows(probes), job.draft(PROBE_PLOT))

    # Landes is a test set throughout. The user's labels win over MS-LaTTE's, and those over the starter's.
    sources = [each for each in sets if each.origin == "user"] + [
        each for each in sets if each.name == "ms-latte"
    ]
    sources.append(starter_set(LABELLED))
    write_probes(job.draft(FITTED_PROBES), fit_probes(sources, encoder.encode), encoder.fingerprint)


def probe_sets(params: Params) -> Iterator[ProbeSet]:
    for name, read in (("landes", landes_set), ("ms-latte", latte_set)):
        if name in params.probe.datasets:
            yield read(public_file(name, params.data.folder))
    for table in params.probe.tables:
        yield user_set(Path(table.file), table.labels)
    if "starter" in params.probe.datasets:
        yield starter_set(LABELLED)
