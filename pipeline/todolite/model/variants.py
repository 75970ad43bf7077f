"""The encoders that params.yaml describes, checked before any training."""

import json
from collections.abc import Mapping

from pydantic import ValidationError

from todolite.core.errors import TodoliteError
from todolite.core.merging import merge
from todolite.core.messages import logger
from todolite.params import Changes, Params, Variant, without_unasked_matching
from todolite.resources.hub import pretrained_folder

KNOWN_BASES = ("bert", "roberta", "xlm-roberta", "distilbert", "electra", "mpnet")

log = logger(__name__)


def variants(params: Params, section: str) -> dict[str, Variant]:
    """A variant named "A, B" builds on the one named "A"."""
    settings, found = getattr(params, section), {}
    for name in settings.variants:
        lineage = [each for parent, each in settings.variants.items() if name.startswith(f"{parent}, ")]
        try:
            found[name] = varied(params, settings.shared, *lineage, settings.variants[name])
        except ValidationError as error:
            first = error.errors()[0]
            setting = ".".join(map(str, first["loc"]))
            fault = f"correct `{setting}` for {name!r} under `{section}`: {first['msg']}"
            raise TodoliteError(f"params.yaml: {fault}.") from error
    return found


def varied(params: Params, *changes: Changes) -> Variant:
    sections = {name: getattr(params, name).model_dump() for name in Variant.model_fields}
    for each in changes:
        merge(each, sections)
        weights = without_unasked_matching(each.get("train", {}).get("task_weights", {}))
        merge({"task_weights": weights}, sections["train"])
    return Variant.model_validate(sections)


def _check_tasks(params: Params, name: str, variant: Variant) -> None:
    for task, setting, sources in (
        ("topic", "topic_teacher.models", params.topic_teacher.models),
        ("lists", "lists.sources", params.lists.sources),
    ):
        if not getattr(variant.train.task_weights, task):
            continue
        weight = f"`{name}.task_weights.{task}`"
        if not sources:
            raise TodoliteError(
                f"params.yaml: {weight} is above 0, but that task has no labels. "
                f"Fill in `{setting}`, or set the weight to 0."
            )
        if not params.export.topic and task not in params.train.task_weights.model_fields_set:
            raise TodoliteError(
                f"params.yaml does not set `train.task_weights.{task}`, so that task would be trained, "
                "though `export.topic: 0` leaves the topic out of the vector. Set the weight to 0 for the "
                "paper's method, and see the upgrade steps in CHANGELOG.md."
            )
        if not variant.export.topic:
            log.warning("%s trains a topic, which `export.topic: 0` leaves out of the vector.", weight)


def check_variants(params: Params, variants: Mapping[str, Variant], prefix: str = "") -> None:
    """A variant's name, after `prefix`, says where params.yaml describes it."""
    for name, variant in variants.items():
        _check_tasks(params, prefix + name, variant)
        base, heads = variant.encoder.base, variant.train.heads
        folder = pretrained_folder(base, "encoder.base")
        config = json.loads((folder / "config.json").read_bytes())
        width = config.get("hidden_size") or config.get("dim")
        if width is None:
            raise TodoliteError(f"{base} is no BERT-like encoder. Change `encoder.base`.")
        if variant.train.architecture == "dan":
            continue
        if (kind := config.get("model_type")) not in KNOWN_BASES:
            from todolite.model.bases import takes_additive_mask

            if not takes_additive_mask(folder):
                raise TodoliteError(
                    f"{base} is a {kind} model, whose attention mask is not supported. Change `encoder.base` "
                    f"in params.yaml to one of these kinds: {', '.join(KNOWN_BASES)}."
                )
        if width % heads:
            raise TodoliteError(
                f"params.yaml: `{prefix}{name}.heads` is {heads}: "
                f"it should divide {width}, the width of {base}."
            )
