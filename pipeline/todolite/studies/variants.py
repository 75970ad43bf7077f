"""The encoder as it would be under other settings. Each is trained once, and its vectors are cached."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq

from todolite.encoder.encoder import Encoder
from todolite.evaluation.tasks import Encode
from todolite.export.full import export_encoder
from todolite.labels.framenet.elements import with_embeddings
from todolite.model.pretrained import FrozenEncoder
from todolite.model.variants import variants
from todolite.params import Params, Variant
from todolite.resources.hub import pretrained_folder
from todolite.studies.vector_cache import OpenMemo, cached_encoder
from todolite.training.fit import fit


def variant_encoders(
    params: Params, section: str, checkpoint: Path, labels: Mapping[str, Path], open_memo: OpenMemo
) -> Iterator[tuple[str, Encode]]:
    """`labels` are the tables that `checkpoint` was trained on."""

    def load(variant: Variant, base: Path | None, folder: Path) -> Encode:
        with TemporaryDirectory(dir=folder) as scratch:
            trained = Path(scratch, "checkpoint") if base else checkpoint
            if base:
                frozen = FrozenEncoder(base, variant.encoder.max_tokens)
                own = {**labels, "frame_elements": (elements := Path(scratch, "elements.parquet"))}
                pq.write_table(with_embeddings(pq.read_table(labels["frame_elements"]), frozen), elements)
                fit(own, base, variant.encoder, variant.train, trained)
            export_encoder(trained, variant.export, Path(scratch, "encoder"))
            return Encoder.load(Path(scratch, "encoder")).encode

    for name, variant in variants(params, section).items():
        is_trained = (variant.encoder, variant.train) == (params.encoder, params.train)
        base = None if is_trained else pretrained_folder(variant.encoder.base, "encoder.base")
        memo = open_memo(__name__, variant, *([base, *labels.values()] if base else [checkpoint]))
        yield name, cached_encoder(partial(load, variant, base, Path(memo.file).parent), memo)
