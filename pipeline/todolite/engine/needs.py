"""What each stage needs from outside the project, given the params."""

import json
import logging
from dataclasses import dataclass, field
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.params import Params, Variant, variants, varied
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import fetch_nltk_corpora, spacy_model
from todolite.resources.public_data import PUBLIC_FILES, public_file
from todolite.stages.table import Stage
from todolite.studies.transfer.files import task_folders, vector_file

log = logging.getLogger(__name__)


@dataclass
class Needs:
    files: dict[str, list[str]] = field(default_factory=dict)  # by the setting that names them
    models: dict[str, str] = field(default_factory=dict)  # likewise
    datasets: list[str] = field(default_factory=list)
    nltk: list[str] = field(default_factory=list)
    spacy: bool = False


def needs(stage: Stage, params: Params) -> Needs:
    base = {"encoder.base": params.encoder.base}
    frame_encoder = {"frame_model.encoder": params.frame_model.encoder}
    neighbours = {"completions.neighbour_encoder": params.completions.neighbour_encoder}
    ngrams, teacher, probe = params.ngrams, params.teacher, params.probe
    tables = {"probe.tables": [table.file for table in probe.tables]}
    baselines = {f"baselines.models.{at}": each.model for at, each in enumerate(params.baselines.models)}
    word_vectors = {"baselines.word_vectors": [name] if (name := params.baselines.word_vectors) else []}
    match stage.name:
        case "ingest":
            return Needs(
                {"ingest.files": params.ingest.files},
                datasets=[*params.ingest.datasets, *params.ingest.hold_out],
            )
        case "ngrams":
            depcc = [ngrams.depcc_url.format(index=index) for index in range(ngrams.depcc_files)]
            local = [name for name in depcc if "://" not in name]
            return Needs(
                {"ngrams.text_files": ngrams.text_files, "ngrams.depcc_url": local},
                datasets=["complex-tasks"] if ngrams.complex_tasks else [],
                nltk=[*ngrams.nltk_corpora],
                spacy=True,
            )
        case "parse":
            return Needs(nltk=["wordnet"], spacy=True)
        case "completions":
            return Needs(
                models=neighbours if "neighbours" in params.completions.sources else {}, nltk=["wordnet"]
            )
        case "teacher" if teacher.checkpoint:
            return Needs(models={"teacher.checkpoint": teacher.checkpoint})
        case "teacher":
            return Needs(
                {"teacher.files": teacher.files}, {"teacher.base": teacher.base}, [*teacher.datasets]
            )
        case "frame_model":
            return Needs(models=frame_encoder, nltk=["framenet_v17"])
        case "frames":
            return Needs(models=frame_encoder, nltk=["wordnet"])
        case "elements":
            return Needs(models=base, nltk=["framenet_v17"])
        case "facets":
            return Needs(datasets=[*params.ingest.hold_out])
        case "train":
            return Needs(models=base)
        case "probe" | "fine_tuning":
            return Needs(tables, base, [*probe.datasets])
        case "measures":
            return Needs(word_vectors, baselines, ["ms-latte", "landes"])
        case "baselines":
            return Needs(word_vectors | tables, baselines, [*probe.datasets])
        case "commands":
            peers = {f"commands.models.{at}": each.model for at, each in enumerate(params.commands.models)}
            return Needs(models=peers, datasets=["ms-latte"])
        case "analysis":
            return Needs(models=baselines)
        case "ablation" | "finalists":
            bases = {where: variant.encoder.base for where, variant in _variants(stage, params).items()}
            return Needs(
                models=bases, datasets=["ms-latte", *(["landes"] if stage.name == "finalists" else [])]
            )
        case "transfer":
            folders, vectors = task_folders(params).values(), vector_file(params)
            return Needs(
                {
                    "transfer.folder": list(map(str, folders)),
                    "transfer.word_vectors": [str(vectors)] if vectors else [],
                }
            )
        case "audit":
            measures = set(params.audit.measures)
            datasets = ["ms-latte"] if measures & {"verbs", "completions"} else []
            datasets += ["comet-test"] if "teacher" in measures else []
            return Needs(datasets=datasets, nltk=["framenet_v17"] if "frames" in measures else [])
    return Needs()


def user_files(stage: Stage, params: Params) -> list[Path]:
    """The files and folders of the user's own that the stage reads: a change to one makes it stale."""
    needed = needs(stage, params)
    named = [Path(name) for names in needed.files.values() for name in names]
    models = [*needed.models.values(), *([params.spacy.model] if needed.spacy else [])]
    named += [Path(name) for name in models if Path(name).is_dir()]
    if params.data.folder:
        named += [
            Path(params.data.folder, PUBLIC_FILES[name].path)
            for name in needed.datasets
            if name in PUBLIC_FILES
        ]
    return list(dict.fromkeys(named))


def preflight(stages: list[Stage], params: Params) -> None:
    """Check and fetch what the stages need, so that a run fails at its start and not an hour in."""
    all_needs = [needs(stage, params) for stage in stages]
    for needed in all_needs:
        _check_files(needed)
    for needed in all_needs:
        _fetch(needed, params)
    for stage, needed in zip(stages, all_needs, strict=True):
        for where, variant in _variants(stage, params).items():
            _check_heads(where, variant)
        if stage.name == "probe" or stage.optional:
            _warn_of_test_rows(needed, params)
        if stage.name == "probe":
            _check_labelled_tables(params)


def _check_files(needed: Needs) -> None:
    for setting, names in needed.files.items():
        for name in names:
            if not Path(name).exists():
                raise TodoliteError(f"{name} does not exist. Correct `{setting}` in params.yaml.")


def _fetch(needed: Needs, params: Params) -> None:
    for name in needed.datasets:
        if name in PUBLIC_FILES:
            public_file(name, params.data.folder)
    for setting, name in needed.models.items():
        pretrained_folder(name, setting)
    if needed.spacy:
        spacy_model(params.spacy.model)
    fetch_nltk_corpora(*needed.nltk)


def _warn_of_test_rows(needed: Needs, params: Params) -> None:
    for name in sorted({"landes", "ms-latte"}.intersection(needed.datasets) - set(params.ingest.hold_out)):
        log.warning("Warning: the encoder may have seen test rows of %s. Add it to `ingest.hold_out`.", name)


def _check_labelled_tables(params: Params) -> None:
    for table in params.probe.tables:
        from todolite.evaluation.probe_sets import user_set

        user_set(Path(table.file), table.labels)


def _variants(stage: Stage, params: Params) -> dict[str, Variant]:
    """The encoders that the stage trains, by where params.yaml describes them."""
    if stage.name == "train":
        return {"train": varied(params)}
    if stage.name in ("ablation", "finalists"):
        return {f"{stage.name}.variants.{name}": each for name, each in variants(params, stage.name).items()}
    return {}


def _check_heads(where: str, variant: Variant) -> None:
    base, heads = variant.encoder.base, variant.train.heads
    config = json.loads((pretrained_folder(base, "encoder.base") / "config.json").read_bytes())
    width = config.get("hidden_size") or config.get("dim")
    if width is None:
        raise TodoliteError(f"{base} is no BERT-like encoder. Change `encoder.base`.")
    if width % heads and variant.train.architecture == "transformer":
        raise TodoliteError(
            f"params.yaml: `{where}.heads` is {heads}: it should divide {width}, the width of {base}."
        )
