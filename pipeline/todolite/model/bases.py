"""Refuse a base model that the settings do not fit, before any is loaded."""

import json
from collections.abc import Mapping

from todolite.core.errors import TodoliteError
from todolite.params import Variant
from todolite.resources.hub import pretrained_folder


def check_bases(variants: Mapping[str, Variant], prefix: str = "") -> None:
    """A variant's name, after `prefix`, says where params.yaml describes it."""
    for name, variant in variants.items():
        base, heads = variant.encoder.base, variant.train.heads
        config = json.loads((pretrained_folder(base, "encoder.base") / "config.json").read_bytes())
        width = config.get("hidden_size") or config.get("dim")
        if width is None:
            raise TodoliteError(f"{base} is no BERT-like encoder. Change `encoder.base`.")
        if width % heads and variant.train.architecture == "transformer":
            raise TodoliteError(
                f"params.yaml: `{prefix}{name}.heads` is {heads}: "
                f"it should divide {width}, the width of {base}."
            )
