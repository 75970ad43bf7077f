import ast
from pathlib import Path

import pytest

from todolite.engine.dvc_file import dvc_yaml
from todolite.engine.params_file import load_params, read_yaml
from todolite.params import Params
from todolite.stages.paths import PACKAGE, TEMPLATE
from todolite.stages.table import STAGES

# These decide how a stage runs or fails, or are recorded as params. They never change what it writes.
PLUMBING = (
    "drafts.py",
    "errors.py",
    "progress.py",
    "params.py",
    "resources/",
    "stages/job.py",
    "stages/paths.py",
)


def imported_files(start):
    found = [start]
    for file in found:
        for node in ast.walk(ast.parse((PACKAGE / file).read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("todolite"):
                module = Path(*node.module.split(".")[1:])
                for path in (f"{module}.py", *(f"{module / name.name}.py" for name in node.names)):
                    if (PACKAGE / path).is_file() and path not in found and not path.startswith(PLUMBING):
                        found.append(path)
    return found


@pytest.mark.parametrize("stage", STAGES.values(), ids=STAGES)
def test_a_stage_declares_all_the_code_that_it_imports(stage):
    assert all((PACKAGE / source).exists() for source in stage.sources)
    files = imported_files(stage.sources[0])
    assert [file for file in files if not any(Path(file).is_relative_to(s) for s in stage.sources)] == []


def test_stages_come_after_the_ones_they_read_from():
    made = set()
    for stage in STAGES.values():
        assert made >= set(stage.inputs)
        made.update(stage.outputs)


def test_dvc_yaml_matches_the_table():
    sections = set(read_yaml(TEMPLATE / "params.yaml"))
    expected = dvc_yaml(load_params(TEMPLATE / "params.yaml"), sections, linked=False)
    assert (TEMPLATE / "dvc.yaml").read_text() == expected, "run `todolite sync`"


def test_params_yaml_spells_out_the_defaults():
    assert read_yaml(TEMPLATE / "params.yaml") == Params().model_dump()


def test_training_code_runs_on_a_bare_machine():
    for file in imported_files("training/fit.py"):
        text = (PACKAGE / file).read_text()
        assert not any(
            f"import {name}" in text or f"from {name}" in text for name in ("spacy", "nltk", "dvc")
        )


def test_the_slurm_profile_gives_every_rule_its_resources():
    sharded = [f"{name}_shard" for name, stage in STAGES.items() if stage.shards(Params())]
    assert set(read_yaml(TEMPLATE / "profiles/slurm/config.yaml")["set-resources"]) == {*STAGES, *sharded}
