import pyarrow as pa
import pyarrow.compute as pc

from todolite.engine.job import Job
from todolite.evaluation.compare import Scores, compare
from todolite.evaluation.probe_sets import landes_set
from todolite.evaluation.resampling import resampled_mean, with_interval
from todolite.params import variants
from todolite.report.studies import LANDES_PROTOCOL
from todolite.resources.public_data import public_file
from todolite.stages.measures import measured
from todolite.stages.paths import FINALISTS
from todolite.studies.variants import variant_encoder


def run(job: Job) -> None:
    landes = landes_set(public_file("landes", job.params.data.folder))
    rows: Scores = []
    for name, variant in variants(job.params, "finalists").items():
        encode = variant_encoder(job, variant)
        rows += measured(job, name, encode, "test")
        probes = compare([landes], {name: encode}, job.params.probe)
        trials = probes.filter((pc.field("encoder") == name) & (pc.field("metric") == "accuracy"))["score"]
        rows.append(
            rows[-1] | {"measure": LANDES_PROTOCOL, **with_interval(resampled_mean(trials.to_numpy()))}
        )
    job.write(FINALISTS, pa.Table.from_pylist(rows))
