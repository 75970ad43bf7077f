"""The encoder as it would be under other settings. Each is trained once, and its vectors are cached."""

from pathlib import Path
from tempfile import TemporaryDirectory

from todolite.encoder.encoder import Encoder
from todolite.engine.job import Job
from todolite.evaluation.tasks import Encode
from todolite.export.full import export_encoder
from todolite.labels.framenet.elements import with_embeddings
from todolite.model.pretrained import FrozenEncoder
from todolite.params import Variant
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import CHECKPOINT, DATASET, FACETS, FRAME_ELEMENTS, PACKAGE
from todolite.studies.vector_cache import cached_encoder
from todolite.training.fit import fit

CODE = (
    *("model", "training", "labels/facets", "labels/elements.py", "corpus/normalise.py"),
    *(
        "inference/export.py",
        "inference/quantise.py",
        "inference/full_runtime.py",
        "starter/users/validation",
    ),
)


def variant_encoder(job: Job, variant: Variant) -> Encode:
    base = pretrained_folder(variant.encoder.base, "encoder.base")
    is_trained = (variant.encoder, variant.train) == (job.params.encoder, job.params.train)

    def train(checkpoint: Path) -> Path:
        elements = with_embeddings(job.read(FRAME_ELEMENTS), FrozenEncoder(base, variant.encoder.max_tokens))
        fit(job.file(DATASET), job.file(FACETS), elements, base, variant.encoder, variant.train, checkpoint)
        return checkpoint

    def load() -> Encode:
        with TemporaryDirectory(dir=file.parent) as scratch:
            checkpoint = CHECKPOINT if is_trained else train(Path(scratch, "checkpoint"))
            export_encoder(checkpoint, variant.export, Path(scratch, "encoder"))
            return Encoder.load(Path(scratch, "encoder")).encode

    made_from = [CHECKPOINT] if is_trained else [base, DATASET, FACETS, FRAME_ELEMENTS]
    file = job.cache_file(variant, *made_from, *(PACKAGE / name for name in CODE), name="vectors")
    return cached_encoder(load, file, job.forced)
