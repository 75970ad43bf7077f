"""The light install: its wheel, run where only what it requires can be imported."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import grimp
import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from todolite.core.installation import is_light

ROOT = Path(__file__).parents[2]
RUNTIME = ROOT / "packaging/runtime"
FULL, LIGHT = (tomllib.loads((each / "pyproject.toml").read_text())["project"] for each in (ROOT, RUNTIME))
DECLARED = {canonicalize_name(Requirement(each).name) for each in LIGHT["dependencies"]}
PIPELINE_COMMANDS = [["init", "new"], ["run", "ingest"], ["sync"], ["show"], ["explain", "milk"]]


def build(builder, source, folder):
    return next(builder(str(source)).build(directory=str(folder), versions=["standard"]))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, unpacked beside links to the installed packages that it requires."""
    site = tmp_path_factory.mktemp("site")
    shutil.unpack_archive(build(WheelBuilder, RUNTIME, tmp_path_factory.mktemp("dist")), site, "zip")
    linked, waiting = set(), set(DECLARED)
    while waiting:
        linked.add(name := waiting.pop())
        found = metadata.distribution(name)
        for top in {line.split(",")[0].split("/")[0] for line in found.read_text("RECORD").splitlines()}:
            if top != "__pycache__" and not (site / top).exists():
                (site / top).symlink_to(found.locate_file(top))
        needs = (each for each in map(Requirement, found.requires or []))
        needs = (each for each in needs if not each.marker or each.marker.evaluate({"extra": ""}))
        waiting |= {canonicalize_name(each.name) for each in needs} - linked
    return site


@pytest.fixture
def light(site, tmp_path):
    """Run Python in a copy of a project, with no other packages than those."""
    shutil.copytree(ROOT / "tests/released/8b5a766/project", tmp_path, dirs_exist_ok=True)

    def light(program, *arguments):
        command, env = (
            [sys.executable, "-S", "-c", program, *arguments],
            os.environ | {"PYTHONPATH": str(site)},
        )
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done

    return light


def outcomes(light, commands):
    """How each command exits. They share one process, which is quicker."""
    program = """
import json, sys
from todolite.cli import main
exits = []
for sys.argv[1:] in json.loads(sys.argv[1]):
    try:
        main()
    except SystemExit as exit:
        exits.append(exit.code)
print(json.dumps(exits))"""
    return json.loads(light(program, json.dumps(commands)).stdout.splitlines()[-1])


def test_the_two_distributions_agree():
    assert set(LIGHT["dependencies"]) < set(FULL["dependencies"])
    for key in ("version", "requires-python", "license", "scripts"):
        assert LIGHT[key] == FULL[key]
    assert not is_light()


def test_it_declares_exactly_what_its_modules_import():
    graph = grimp.build_graph(
        "todolite", include_external_packages=True, exclude_type_checking_imports=True, cache_dir=None
    )
    for module in ("cli.project", "cli.run", "cli.show", "model.runtime"):  # refused before they import
        graph.remove_module(f"todolite.{module}")
    graph.remove_import(importer="todolite.core.gpu", imported="torch")
    # Only a table of names is taken from there. It imports the tasks when training starts.
    graph.remove_import(importer="todolite.stages.paths", imported="todolite.training.tasks.registry")
    starts = {"todolite.cli", "todolite.cli.use", "todolite.todos.todos", "todolite.encoder.encoder"}
    imported = set().union(*map(graph.find_upstream_modules, starts))
    packages = {name.split(".")[0] for name in imported} - {"todolite", *sys.stdlib_module_names}
    providers = metadata.packages_distributions()
    needed = {canonicalize_name(each) for name in packages for each in providers[name]}
    from_fastapi, loaded_by_uvicorn = {"starlette", "anyio"}, {"uvloop"}
    assert (needed - from_fastapi) | loaded_by_uvicorn == DECLARED


def test_its_sdist_builds_the_same_wheel(site, tmp_path):
    with tarfile.open(build(SdistBuilder, RUNTIME, tmp_path)) as sdist:
        sdist.extractall(tmp_path / "unpacked", filter="data")
    with ZipFile(build(WheelBuilder, next((tmp_path / "unpacked").iterdir()), tmp_path)) as wheel:
        names = set(wheel.namelist())
    own = [file for file in site.glob("todolite*/**/*") if file.is_file() and file.suffix != ".pyc"]
    assert names == {file.relative_to(site).as_posix() for file in own}
    assert "todolite/core/verbs.yaml" in names
    assert any(name.endswith("/LICENSE") for name in names)


def test_every_command_that_uses_a_model_works(light, site, tmp_path):
    assert not any((site / name).exists() for name in ("torch", "spacy", "dvc", "snakemake", "pandas"))
    jobs = [
        ["search", "milk"],
        ["duplicates"],
        ["suggest", "eggs", "--user", "ann"],
        ["group", "--by", "topic"],
        ["fill", "action"],
    ]
    jobs.append(["embed", "-o", "vectors.parquet"])
    commands = [
        [job, "todos.csv", *rest, "--model", f"models/{model}"]
        for job, *rest in jobs
        for model in ("encoder", "fast")
    ]
    rows = (f"buy {n} eggs,Groceries\nsow {n} beans,Garden\n" for n in range(30))
    (tmp_path / "lists.csv").write_text("title,list\n" + "".join(rows))
    commands.append(["compare", "lists.csv", "--model", "models/encoder", "--model", "models/fast"])
    commands += [["predict", "todos.csv"], ["--help"], ["init", "--help"], ["serve", "--help"]]
    assert outcomes(light, commands) == [0] * len(commands)


def test_it_answers_with_no_model_of_the_users(light, tmp_path):
    shutil.rmtree(tmp_path / "models")
    assert outcomes(light, [["search", "todos.csv", "things to buy"], ["predict", "todos.csv"]]) == [0, 0]


def test_the_full_wheel_holds_the_bundled_model_too(site, tmp_path):
    with ZipFile(build(WheelBuilder, ROOT, tmp_path)) as wheel:
        held = {Path(name).name for name in wheel.namelist() if name.startswith("todolite/bundled/")}
    assert (
        held == {file.name for file in (site / "todolite/bundled").iterdir()} > {"weights.npz", "README.md"}
    )


def test_a_pipeline_command_says_what_to_install(light):
    for (name, *_), outcome in zip(PIPELINE_COMMANDS, outcomes(light, PIPELINE_COMMANDS), strict=True):
        assert outcome.startswith(f"Error: `todolite {name}` needs the full install")
        assert "pip uninstall todolite-runtime" in outcome


def test_the_library_says_what_to_install_and_does_without_a_gpu(light):
    done = light("""
from todolite import *
from todolite.encoder import encoder, full_runtime
for call in (lambda: read_artifact("todos"), lambda: Encoder.load("models/encoder", device="cuda")):
    try:
        call()
    except TodoliteError as error:
        print(error)
encoder.BULK, full_runtime.has_driver = 1, lambda: True
print(len(Encoder.load("models/encoder").encode(["milk"])))""")
    *refusals, count = done.stdout.splitlines()
    assert [each.split(" needs the full install")[0] for each in refusals] == [
        "`read_artifact`",
        'The device "cuda"',
    ]
    assert count == "1"
    assert "Encoding on the CPU" in done.stderr


def test_parquet_with_nanoseconds_is_read_without_pandas(light):
    done = light("""
import pyarrow as pa, pyarrow.parquet as pq
from todolite.readers.registry import read_todos
from pathlib import Path
times = pa.array([1_700_000_000_123_456_789, None], pa.timestamp("ns", "UTC"))
pq.write_table(pa.table({"title": ["milk", "eggs"], "completed_at": times}), "times.parquet")
print([todo.done for todo in read_todos(Path("times.parquet"))])""")
    assert done.stdout == "[True, False]\n"
