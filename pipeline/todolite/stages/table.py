"""The stage table. Snakemake's rules, dvc.yaml and the freshness check are all derived from it."""

import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.params import Params
from todolite.stages import paths


@dataclass(frozen=True)
class Stage:
    name: str
    inputs: tuple[Path, ...]
    outputs: tuple[Path, ...]
    sections: tuple[str, ...]  # of params.yaml
    code: tuple[str, ...]  # files and folders in the package, besides the stage's own step
    optional: bool = False  # runs only when it is named
    extras: tuple[str, ...] = ()  # optional stages whose outputs it reads if they are up to date

    @property
    def sources(self) -> tuple[str, ...]:
        return (f"stages/{self.name}.py", "stages/artifacts.py", "store.py", *self.code)

    @property
    def stamp(self) -> Path:
        return paths.STAMPS / f"{self.name}.json"

    def shards(self, params: Params) -> int:
        """How many shards the stage has; 0 if it is not sharded."""
        return getattr(getattr(params, self.name, None), "shards", 0)

    def shards_at_once(self) -> int:
        """How many this machine can hold. Each of COMET's loads a model onto a GPU, if there are any."""
        if self.name != "commonsense" or not shutil.which("nvidia-smi"):
            return sys.maxsize
        from ctranslate2 import get_cuda_device_count

        return get_cuda_device_count() or sys.maxsize

    def shard_file(self, index: int | str) -> Path:
        return paths.WORK / self.name / f"{index}.parquet"


_ENCODER_CODE = ("model/hardware.py", "model/pretrained.py")
_LOOP_CODE = ("training/loop.py", "training/processes.py", "training/resuming.py")
_VERB_CODE = ("syntax/parse/imperatives.py", "syntax/parse/verbs.yaml", "syntax/parse/dependencies.py")
_PUBLIC_CODE = ("corpus/public.py", "corpus/normalise.py", "hashing.py")
_FACET_CODE = ("labels/facets/vocabulary.py", "labels/facets/facets.yaml", "labels/facets/actions.yaml")
_PROBE_CODE = ("evaluation", "corpus", "hashing.py", "starter/labelled.tsv", "inference", "model")
_SCORE_CODE = ("report/scores.py", "report/terminal.py")
_STUDY_CODE = (
    *(*_PROBE_CODE, *_SCORE_CODE, *_FACET_CODE, "studies", "training", "starter/users"),
    *("stages/peers.py", "stages/variants.py", "stages/steps/probe.py", "stages/steps/measures.py"),
    *("labels/elements.py", "labels/framenet/lexicon.py"),
)
_VARIANT_INPUTS = (paths.DATASET, paths.FACETS, paths.FRAME_ELEMENTS, paths.CHECKPOINT)
_VARIANT_SECTIONS = ("encoder", "train", "export", "data")

# In an order in which they can run.
_TABLE = (
    Stage(
        "ingest",
        inputs=(),
        outputs=(paths.TODOS, paths.REJECTED),
        sections=("ingest", "data"),
        code=("corpus", "hashing.py", "starter/todos"),
    ),
    Stage(
        "ngrams",
        inputs=(),
        outputs=(paths.NGRAMS,),
        sections=("ngrams", "spacy", "data"),
        code=(
            "syntax/ngrams.py",
            "syntax/sentences.py",
            "syntax/tagger.py",
            "corpus/files.py",
            *_PUBLIC_CODE,
        ),
    ),
    Stage(
        "parse",
        inputs=(paths.TODOS, paths.NGRAMS),
        outputs=(paths.PARSED,),
        sections=("parse", "spacy"),
        code=("syntax/parse", "syntax/ngrams.py", "syntax/tagger.py"),
    ),
    Stage(
        "completions",
        inputs=(paths.TODOS, paths.PARSED),
        outputs=(paths.COMPLETIONS,),
        sections=("completions",),
        code=("labels/completions", *_VERB_CODE, *_ENCODER_CODE),
    ),
    Stage(
        "teacher",
        inputs=(),
        outputs=(paths.TEACHER,),
        sections=("teacher", "data"),
        code=(
            *("labels/teacher", "starter/tuples", "corpus/files.py", "hashing.py"),
            *("model/hardware.py", "training/schedule.py", *_LOOP_CODE),
        ),
    ),
    Stage(
        "commonsense",
        inputs=(paths.COMPLETIONS, paths.TEACHER),
        outputs=(paths.COMMONSENSE,),
        sections=("commonsense",),
        code=(
            "labels/commonsense",
            "labels/teacher/prompts.py",
            "labels/completions/completion.py",
            "hashing.py",
        ),
    ),
    Stage(
        "frame_model",
        inputs=(),
        outputs=(paths.FRAME_MODEL,),
        sections=("frame_model",),
        code=("labels/framenet", *_ENCODER_CODE),
    ),
    Stage(
        "frames",
        inputs=(paths.COMPLETIONS, paths.FRAME_MODEL),
        outputs=(paths.FRAMES,),
        sections=("frames", "frame_model"),
        code=("labels/frames", "labels/framenet", "labels/completions/completion.py", *_ENCODER_CODE),
    ),
    Stage(
        "elements",
        inputs=(),
        outputs=(paths.FRAME_ELEMENTS,),
        sections=("encoder",),
        code=("labels/elements.py", "labels/framenet/lexicon.py", *_ENCODER_CODE),
    ),
    Stage(
        "facets",
        inputs=(paths.COMPLETIONS,),
        outputs=(paths.FACETS,),
        sections=("facets", "ingest", "data"),
        code=(
            "labels/facets",
            "starter/facets",
            "starter/labelled.tsv",
            "corpus",
            "hashing.py",
            "stages/steps/ingest.py",
        ),
    ),
    Stage(
        "dataset",
        inputs=(paths.TODOS, paths.PARSED, paths.COMPLETIONS, paths.COMMONSENSE, paths.FRAMES),
        outputs=(paths.DATASET,),
        sections=("dataset",),
        code=("labels/dataset.py", "hashing.py"),
    ),
    Stage(
        "train",
        inputs=(paths.DATASET, paths.FACETS, paths.FRAME_ELEMENTS),
        outputs=(paths.CHECKPOINT, paths.LOSS_PLOT),
        sections=("train", "encoder"),
        code=("model", "training", "corpus/normalise.py", *_FACET_CODE),
    ),
    Stage(
        "export",
        inputs=(paths.CHECKPOINT,),
        outputs=(paths.ENCODER,),
        sections=("export",),
        code=(
            "inference",
            "model",
            "corpus/normalise.py",
            "evaluation/users.py",
            "starter/users/validation",
            *_FACET_CODE,
        ),
    ),
    Stage(
        "distil",
        inputs=(paths.TODOS, paths.FACETS, paths.ENCODER),
        outputs=(paths.FAST,),
        sections=("distil",),
        code=("distillation", "training", "starter/users/validation", *_PROBE_CODE, *_FACET_CODE),
    ),
    Stage(
        "probe",
        inputs=(paths.ENCODER, paths.FAST),
        outputs=(paths.PROBES, paths.METRICS, paths.PROBE_PLOT, paths.FITTED_PROBES),
        sections=("probe", "encoder", "data"),
        code=(*_PROBE_CODE, *_SCORE_CODE),
    ),
    Stage(
        "audit",
        inputs=(paths.TODOS, paths.NGRAMS, paths.PARSED, paths.TEACHER, paths.FRAME_MODEL),
        outputs=(paths.LABEL_QUALITY, paths.COMPLETION_SAMPLE),
        sections=("audit", "data", "spacy", "parse", "completions", "commonsense", "frame_model", "frames"),
        code=(
            *("audit", "syntax/parse", "syntax/ngrams.py", "syntax/tagger.py"),
            *("labels/completions", "labels/commonsense", "labels/teacher/prompts.py"),
            *("labels/frames", "labels/framenet", *_PUBLIC_CODE, *_ENCODER_CODE),
            *("stages/steps/parse.py", "stages/steps/completions.py", "stages/steps/frames.py"),
        ),
    ),
    Stage(
        "measures",
        inputs=(paths.TODOS, paths.ENCODER, paths.FAST),
        outputs=(paths.MEASURES, paths.SPEEDS),
        sections=("baselines", "encoder", "data"),
        code=_STUDY_CODE,
        optional=True,
    ),
    Stage(
        "baselines",
        inputs=(paths.TODOS, paths.ENCODER, paths.FAST),
        outputs=(paths.BASELINES,),
        sections=("baselines", "probe", "encoder", "data"),
        code=_STUDY_CODE,
        optional=True,
    ),
    Stage(
        "commands",
        inputs=(paths.TODOS, paths.ENCODER, paths.FAST),
        outputs=(paths.COMMANDS,),
        sections=("commands", "encoder", "data"),
        code=_STUDY_CODE,
        optional=True,
    ),
    Stage(
        "analysis",
        inputs=(paths.TODOS, paths.CHECKPOINT, paths.ENCODER),
        outputs=(paths.ATTENTION, paths.PICTURE),
        sections=("baselines", "encoder"),
        code=_STUDY_CODE,
        optional=True,
    ),
    Stage(
        "ablation",
        inputs=_VARIANT_INPUTS,
        outputs=(paths.ABLATION,),
        sections=("ablation", *_VARIANT_SECTIONS),
        code=_STUDY_CODE,
        optional=True,
    ),
    Stage(
        "finalists",
        inputs=_VARIANT_INPUTS,
        outputs=(paths.FINALISTS,),
        sections=("finalists", "probe", *_VARIANT_SECTIONS),
        code=(*_STUDY_CODE, "report"),
        optional=True,
    ),
    Stage(
        "fine_tuning",
        inputs=(),
        outputs=(paths.FINE_TUNING,),
        sections=("fine_tuning", "probe", "encoder", "data"),
        code=_STUDY_CODE,
        optional=True,
    ),
    Stage(
        "transfer",
        inputs=(),
        outputs=(paths.TRANSFER, paths.EPOCH_TIMES),
        sections=("transfer", "data"),
        code=("transfer", "model", "training", "corpus", "hashing.py", "stages/transfer_files.py"),
        optional=True,
    ),
    Stage(
        "report",
        inputs=(
            *(paths.TODOS, paths.REJECTED, paths.PARSED, paths.COMPLETIONS, paths.COMMONSENSE, paths.FRAMES),
            *(paths.FRAME_ELEMENTS, paths.FACETS, paths.DATASET, paths.LABEL_QUALITY, paths.PROBES),
        ),
        outputs=(paths.REPORT,),
        sections=(),
        code=("report",),
        extras=(
            "measures",
            "baselines",
            "commands",
            "analysis",
            "ablation",
            "finalists",
            "fine_tuning",
            "transfer",
        ),
    ),
)
STAGES = {stage.name: stage for stage in _TABLE}
PIPELINE = [stage for stage in _TABLE if not stage.optional]


def with_descendants(stages: Iterable[Stage]) -> list[Stage]:
    chosen, found = set(stages), []
    made: set[Path] = set()
    for stage in STAGES.values():
        if stage in chosen or made.intersection(stage.inputs):
            found.append(stage)
            made.update(stage.outputs)
    return found


def find_artifact(name: str) -> Path:
    """The Parquet file with this short name, or at this path."""
    known = {path.stem: path for stage in _TABLE for path in stage.outputs if path.suffix == ".parquet"}
    if name in known:
        return known[name]
    if name.lower().endswith(".parquet"):
        return Path(name)
    raise TodoliteError(f"There is no artifact {name!r}. Name a Parquet file, or one of {', '.join(known)}.")
