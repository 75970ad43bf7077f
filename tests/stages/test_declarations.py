import ast
import os
import shutil
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pytest
from snakemake.api import DAGSettings, ResourceSettings, SnakemakeApi

from todolite.engine.dvc_file import dvc_yaml
from todolite.engine.params_file import load_params, read_yaml
from todolite.engine.paths import PACKAGE, TEMPLATE
from todolite.engine.sources import library_versions, source_files
from todolite.engine.timing import DURATIONS
from todolite.params import Params
from todolite.stages.registry import PIPELINE


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    """A job of each rule, as Snakemake plans it in an empty project."""
    with chdir(tmp_path_factory.mktemp("rules")), patch.dict(os.environ), SnakemakeApi() as api:
        for name in ("Snakefile", "params.yaml"):
            shutil.copy(TEMPLATE / name, name)
        workflow = api.workflow(ResourceSettings(cores=1))
        workflow.dag(DAGSettings(targets=set(PIPELINE))).printd3dag()
        yield {job.rule.name: job for job in workflow._workflow.dag.jobs}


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


def test_a_reader_belongs_to_ingest_and_not_to_training():
    assert readers_of("readers/apps/trello.py") & {"ingest", "parse", "teacher", "train"} == {"ingest"}


def test_the_code_that_converts_public_data_belongs_to_its_readers():
    assert {"ingest", "teacher", "probe"} <= readers_of("resources/public_data.py")


def test_every_data_file_belongs_to_a_stage():
    files = (file.relative_to(PACKAGE) for file in PACKAGE.rglob("*.*") if file.is_file())
    files = (file for file in files if file.parts[0] != "bundled")  # a model for users, which no stage reads
    assert [
        file for file in files if file.suffix not in (".py", ".pyc", ".typed") and not readers_of(file)
    ] == []


def test_no_code_hides_in_a_package_that_no_stage_imports_by_name():
    for file in PACKAGE.glob("*/**/__init__.py"):
        if len(ast.parse(file.read_text()).body) > 1 and file.parent.name != "cli":
            assert readers_of(file.relative_to(PACKAGE)), file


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
def test_a_rule_shows_what_its_stage_declares(stage, jobs):
    job, shards = jobs[stage.name], stage.shard_files(Params())
    *inputs, marker = map(Path, job.input)
    assert (inputs, marker.name) == ([*stage.inputs, *shards], stage.name)
    assert tuple(map(Path, job.output)) == stage.outputs
    assert tuple(job.params.keys()) == (*stage.sections, "force")
    assert job.shellcmd.startswith(f"todolite run {stage.name} ")


def test_the_workflow_passes_snakemakes_linter(folder):
    for name in ("Snakefile", "params.yaml"):
        shutil.copy(TEMPLATE / name, folder / name)
    assert "Congratulations" in folder.run("snakemake", "--lint")


def test_a_change_to_training_leaves_the_labels_alone():
    later = PIPELINE.with_descendants(stage for stage in PIPELINE.default if "train" in stage.sections)
    names = {stage.name for stage in later if stage.target == "all"}
    assert names == {"train", "export", "distil", "probe", "evaluate", "report"}


def test_dvc_yaml_matches_the_stages():
    sections = set(read_yaml(TEMPLATE / "params.yaml"))
    expected = dvc_yaml(PIPELINE, load_params(TEMPLATE / "params.yaml"), sections, linked=False)
    assert (TEMPLATE / "dvc.yaml").read_text() == expected, "run `todolite sync`"


def test_params_yaml_spells_out_the_defaults():
    assert read_yaml(TEMPLATE / "params.yaml") == Params().model_dump()


def test_every_default_stage_has_a_duration():
    assert read_yaml(DURATIONS).keys() == {stage.name for stage in PIPELINE.default}


def test_the_slurm_profile_gives_a_gpu_to_each_rule_that_device_cuda_would_stop(jobs):
    resources = read_yaml(TEMPLATE / "profiles/slurm/config.yaml")["set-resources"]
    assert resources.keys() == jobs.keys()
    choosing = readers_of("model/hardware.py") - {"export", "transfer"}  # these two keep to the CPU
    assert {rule for rule in resources if resources[rule].get("gpu")} == {*choosing, "commonsense_shard"}
