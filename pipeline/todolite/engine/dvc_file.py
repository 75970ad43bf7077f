"""Generate a project's dvc.yaml from the stages."""

import io
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from todolite.core.atomic import replacing
from todolite.engine import experiments
from todolite.engine.params_file import read_yaml
from todolite.engine.paths import PACKAGE, PARAMS, STAMPS, TEMPLATE
from todolite.engine.sources import source_files
from todolite.engine.stage import Pipeline, Stage
from todolite.params import Params

DVC_FILE, DVC_LOCK = Path("dvc.yaml"), Path("dvc.lock")
SLURM_PROFILE = Path("profiles/slurm/config.yaml")
HEADER = "# Generated from the stages and params.yaml by `todolite sync`. Do not edit.\n"

# Outside the checkout, DVC sees the installed code through a link. When the install moves, a file
# behind the link goes missing, and that makes DVC run the stage that repairs it.
SOURCE_LINK = Path(".todolite")
CHECKOUT_SOURCE = Path("pipeline/todolite")
LINK_PROOF = str(SOURCE_LINK / "py.typed")
# The checkout that `dvc exp run --temp` makes lacks this file, so there that stage links the user's files.
FILES_PROOF = str(STAMPS / "linked.txt")


def sync_project(pipeline: Pipeline, params: Params) -> None:
    """Match dvc.yaml and the source link to params.yaml and this install, and add what is new."""
    linked = not CHECKOUT_SOURCE.is_dir()
    if linked and SOURCE_LINK.resolve() != PACKAGE:
        SOURCE_LINK.unlink(missing_ok=True)
        SOURCE_LINK.symlink_to(PACKAGE)
    files = experiments.user_files(pipeline.values(), params)
    experiments.join_experiment(files)
    experiments.restore_removed(files)
    # `dvc exp` would also commit the code behind the link, and put a copy in the link's place.
    ignored = [*experiments.ignore_patterns(files), *([f"/{SOURCE_LINK}/*"] if linked else [])]
    add_lines(Path(".gitignore"), ignored)
    STAMPS.mkdir(exist_ok=True)
    add_lines(Path(FILES_PROOF), ["The user's own files are in reach."])
    if not SLURM_PROFILE.exists():
        SLURM_PROFILE.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(TEMPLATE / SLURM_PROFILE, SLURM_PROFILE)
    text = dvc_yaml(pipeline, params, set(read_yaml(PARAMS)), linked)
    if not DVC_FILE.is_file() or DVC_FILE.read_text(encoding="utf-8") != text:
        with replacing(DVC_FILE) as draft:
            draft.write_text(text, encoding="utf-8")


def add_lines(file: Path, lines: list[str]) -> None:
    present = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    if missing := [line for line in lines if line not in present]:
        file.write_text("\n".join([*present, *missing, ""]), encoding="utf-8")


def dvc_yaml(pipeline: Pipeline, params: Params, written_sections: set[str], linked: bool) -> str:
    stages = {stage.name: _stage(stage, params, written_sections, linked) for stage in pipeline.default}
    if proofs := link_proofs(pipeline.default, params, linked):
        outs = [{proof: {"cache": False, "persist": True}} for proof in proofs]
        link: dict[str, Any] = {"cmd": "todolite sync", "outs": outs}
        if experiments.is_any_in_git(experiments.user_files(pipeline.values(), params)):
            link["always_changed"] = True  # an experiment in which no stage ran would record them
        stages = {"link": link} | stages
    metrics = [str(path) for stage in pipeline.default for path in stage.metrics]
    plots = [{name: plot} for stage in pipeline.default for name, plot in stage.plots.items()]
    yaml, text = YAML(), io.StringIO()
    yaml.width = 1000
    yaml.dump({"stages": stages, "metrics": metrics, "plots": plots}, text)
    return HEADER + text.getvalue()


def link_proofs(stages: Sequence[Stage], params: Params, linked: bool) -> list[str]:
    """The outputs of DVC's `link` stage that these stages wait for."""
    files = experiments.user_files(stages, params)
    is_needed = {LINK_PROOF: linked, FILES_PROOF: not all(path.is_absolute() for path in files)}
    return [proof for proof in is_needed if is_needed[proof]]


def _stage(stage: Stage, params: Params, written_sections: set[str], linked: bool) -> dict[str, Any]:
    # An optional stage is no DVC stage, but what reads it has to drop a result that is outdated.
    watched, source = (stage, *stage.extras), SOURCE_LINK if linked else CHECKOUT_SOURCE
    code = sorted({source / name for each in watched for name in source_files(each.module)})
    sections = dict.fromkeys(section for each in watched for section in each.sections)
    deps = [*stage.inputs, *stage.needs(params).user_files(params), *code]
    entry = {
        "cmd": f"todolite run {stage.name}",
        "deps": [*map(str, deps), *link_proofs([stage], params, linked)],
        "params": [section for section in sections if section in written_sections],
        # Without `persist`, DVC deletes the last good outputs before it runs the stage.
        "outs": [{str(path): {"persist": True}} for path in (*stage.outputs, stage.stamp)],
    }
    return {key: value for key, value in entry.items() if value}
