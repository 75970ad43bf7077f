"""Train each finalist, and score it on test data."""

import pyarrow as pa
import pyarrow.compute as pc

from todolite.engine.job import Job
from todolite.engine.needs import Needs, variant_bases
from todolite.engine.stage import Stage
from todolite.model.variants import check_variants, variants
from todolite.resources.public_data import public_file
from todolite.stages.paths import CHECKPOINT, FINALISTS, LABELS


def run(job: Job) -> None:
    from todolite.evaluation.compare import compare
    from todolite.evaluation.measures import measure_rows
    from todolite.evaluation.probe_sets import landes_set
    from todolite.evaluation.resampling import resampled_mean, with_interval
    from todolite.evaluation.tasks import LANDES_PROTOCOL
    from todolite.studies.variants import variant_encoders

    landes = landes_set(public_file("landes", job.params.data.folder))
    rows, labels = [], {name: job.file(path) for name, path in LABELS.items()}
    for name, encode in variant_encoders(job.params, "finalists", CHECKPOINT, labels, job.memo):
        rows += measure_rows(name, encode, "test", job.params)
        probes = compare([landes], {name: encode}, job.params.probe)
        trials = probes.filter((pc.field("encoder") == name) & (pc.field("metric") == "accuracy"))["score"]
        rows.append(
            rows[-1] | {"measure": LANDES_PROTOCOL, **with_interval(resampled_mean(trials.to_numpy()))}
        )
    job.write(FINALISTS, pa.Table.from_pylist(rows))


STAGE = Stage(
    run,
    inputs=(*LABELS.values(), CHECKPOINT),
    outputs=(FINALISTS,),
    sections=("finalists", "probe", "encoder", "train", "export", "data"),
    needs=lambda params: Needs(models=variant_bases(params, "finalists"), benchmarks=["ms-latte", "landes"]),
    check=lambda params: check_variants(params, variants(params, "finalists"), "finalists.variants."),
    target="studies",
)
