"""Generate a project's dvc.yaml from the stage table."""

import io
import shutil
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from todolite.core.atomic import replacing
from todolite.engine.needs import user_files
from todolite.engine.params_file import read_yaml
from todolite.params import Params
from todolite.stages import paths
from todolite.stages.table import PIPELINE, STAGES, Stage

DVC_FILE = Path("dvc.yaml")
SLURM_PROFILE = Path("profiles/slurm/config.yaml")
HEADER = "# Generated from the stage table and params.yaml by `todolite sync`. Do not edit.\n"

# Outside the checkout, DVC sees the installed code through a link. When the install moves, a file
# behind the link goes missing, and that makes DVC run the stage that repairs it.
SOURCE_LINK = Path(".todolite")
CHECKOUT_SOURCE = Path("pipeline/todolite")
LINK_PROOF = str(SOURCE_LINK / "py.typed")

PLOTS = [
    {
        "losses": {
            "x": "epoch",
            "y": {str(paths.LOSS_PLOT): ["train", "validation"]},
            "title": "Training loss",
        }
    },
    {
        "probes": {
            "template": "bar_horizontal",
            "x": "score",
            "y": {str(paths.PROBE_PLOT): "probe"},
            "title": "Probe scores",
        }
    },
]


def sync_project(params: Params) -> None:
    """Match dvc.yaml and the source link to params.yaml and this install, and add what is new."""
    linked = not CHECKOUT_SOURCE.is_dir()
    if linked and SOURCE_LINK.resolve() != paths.PACKAGE:
        SOURCE_LINK.unlink(missing_ok=True)
        SOURCE_LINK.symlink_to(paths.PACKAGE)
    if not SLURM_PROFILE.exists():
        SLURM_PROFILE.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(paths.TEMPLATE / SLURM_PROFILE, SLURM_PROFILE)
    text = dvc_yaml(params, set(read_yaml(paths.PARAMS)), linked)
    if not DVC_FILE.is_file() or DVC_FILE.read_text(encoding="utf-8") != text:
        with replacing(DVC_FILE) as draft:
            draft.write_text(text, encoding="utf-8")


def dvc_yaml(params: Params, written_sections: set[str], linked: bool) -> str:
    stages = {stage.name: _stage(stage, params, written_sections, linked) for stage in PIPELINE}
    if linked:
        link = {"cmd": "todolite sync", "outs": [{LINK_PROOF: {"cache": False, "persist": True}}]}
        stages = {"link": link} | stages
    yaml, text = YAML(), io.StringIO()
    yaml.width = 1000
    yaml.dump({"stages": stages, "metrics": [str(paths.METRICS)], "plots": PLOTS}, text)
    return HEADER + text.getvalue()


def _stage(stage: Stage, params: Params, written_sections: set[str], linked: bool) -> dict[str, Any]:
    source = SOURCE_LINK if linked else CHECKOUT_SOURCE
    deps = [*stage.inputs, *user_files(stage, params), *(source / name for name in stage.sources)]
    # A study is no DVC stage, but the page has to drop one that these have outdated.
    sections = dict.fromkeys(
        [*stage.sections, *(each for name in stage.extras for each in STAGES[name].sections)]
    )
    studied = (source / name for each in stage.extras for name in STAGES[each].sources)
    deps = list(dict.fromkeys([*deps, *studied]))
    entry = {
        "cmd": f"todolite run {stage.name}",
        "deps": [*map(str, deps), *([LINK_PROOF] if linked else [])],
        "params": [section for section in sections if section in written_sections],
        # Without `persist`, DVC deletes the last good outputs before it runs the stage.
        "outs": [{str(path): {"persist": True}} for path in (*stage.outputs, stage.stamp)],
    }
    return {key: value for key, value in entry.items() if value}
