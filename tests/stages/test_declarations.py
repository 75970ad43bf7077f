import ast
import re

import pytest

from todolite.engine.dvc_file import dvc_yaml
from todolite.engine.params_file import load_params, read_yaml
from todolite.engine.paths import PACKAGE, TEMPLATE
from todolite.engine.sources import library_versions, source_files
from todolite.params import Params
from todolite.stages.paths import RULES
from todolite.stages.registry import PIPELINE

RULE_TEXTS = dict(
    pair
    for file in RULES.glob("*.smk")
    for pair in re.findall(r"rule (\w+):\n((?: .*\n)+)", file.read_text())
)


def readers_of(file):
    assert (PACKAGE / file).is_file()
    return {
        name
        for name, stage in PIPELINE.items()
        if any((PACKAGE / file).is_relative_to(PACKAGE / source) for source in source_files(stage.module))
    }


@pytest.mark.parametrize(
    ("file", "stages"),
    [
        ("readers/apps/trello.py", {"ingest", "evaluate", "ablation", "commands"}),
        ("training/gpu_check.py", set()),
        ("starter/tuples/household.tsv", {"teacher"}),
        ("starter/lists/software.tsv", {"lists", "topic_teacher"}),
        ("starter/users/test/carer.yaml", {"commands"}),
        ("labels/completions/templates.yaml", {"completions", "audit"}),
        ("report/page/page.css", {"report"}),
    ],
)
def test_a_file_belongs_to_the_stages_that_read_it(file, stages):
    assert readers_of(file) == stages


def test_the_code_that_converts_public_data_belongs_to_its_readers():
    assert {"ingest", "teacher", "probe"} <= readers_of("resources/public_data.py")


def test_every_data_file_belongs_to_a_stage():
    files = (file.relative_to(PACKAGE) for file in PACKAGE.rglob("*.*") if file.is_file())
    assert [
        file for file in files if file.suffix not in (".py", ".pyc", ".typed") and not readers_of(file)
    ] == []


def test_no_code_hides_from_the_import_graph():
    for file in PACKAGE.glob("*/**/*.py"):
        text, name = file.read_text(), file.relative_to(PACKAGE).as_posix()
        assert name == "stages/registry.py" or not re.search(
            r"(import_module|resolve_name)\(f?.todolite", text
        )
        if file.name == "__init__.py" and len(ast.parse(text).body) > 1:
            assert name.startswith("cli/") or readers_of(name), name


def test_libraries_count_with_all_that_they_require():
    assert {"torch", "ctranslate2", "tokenizers", "sympy"} <= library_versions(
        "todolite.stages.teacher"
    ).keys()


def test_stages_come_after_the_ones_they_read_from():
    made = set()
    for stage in PIPELINE.values():
        assert made >= set(stage.inputs)
        made.update(stage.outputs)


@pytest.mark.parametrize("stage", PIPELINE.values(), ids=PIPELINE)
def test_a_rule_shows_what_its_stage_declares(stage):
    inputs, outputs = re.search(
        r"input:(.*)output:(.*)params:", rule := RULE_TEXTS[stage.name], re.S
    ).groups()
    assert re.findall(r'"(\S+/\S+)"', inputs) == list(map(str, stage.inputs))
    assert re.findall(r'"(\S+/\S+)"', outputs) == list(map(str, stage.outputs))
    assert tuple(re.findall(r"=PARAMS\.(\w+)", rule)) == stage.sections
    assert set(re.findall(r'(?:if_stale\("|if_forced\("|todolite run )(\w+)', rule)) == {stage.name}
    assert (f"{stage.name}_shard" in RULE_TEXTS) == bool(stage.shards)


def test_the_engine_names_no_stage():
    for file in (*PACKAGE.glob("engine/*.py"), RULES / "common.smk", RULES / "pipeline.smk"):
        assert not PIPELINE.keys() & set(re.findall(r'"(\w+)"', file.read_text())), file


def test_dvc_yaml_matches_the_stages():
    sections = set(read_yaml(TEMPLATE / "params.yaml"))
    expected = dvc_yaml(PIPELINE, load_params(TEMPLATE / "params.yaml"), sections, linked=False)
    assert (TEMPLATE / "dvc.yaml").read_text() == expected, "run `todolite sync`"


def test_params_yaml_spells_out_the_defaults():
    assert read_yaml(TEMPLATE / "params.yaml") == Params().model_dump()


def test_the_slurm_profile_names_only_rules():
    assert read_yaml(TEMPLATE / "profiles/slurm/config.yaml")["set-resources"].keys() <= RULE_TEXTS.keys()
