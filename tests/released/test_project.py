"""The release's project opens: its tables, its params, and its files for Snakemake and DVC."""

import csv
import json
import re
from pathlib import Path

from todolite import read_artifact
from todolite.core.hashing import content_hash
from todolite.engine.params_file import load_params, read_yaml


def test_every_table_is_read_whole(released, answers):
    for name, old in answers("tables").items():
        frame = read_artifact(name, released.folder)[[*old["types"]]]
        cells = frame.astype(object).where(frame.notna(), None).to_dict("records")
        assert json.loads(json.dumps(cells, default=lambda array: array.tolist())) == old["rows"], name


def test_every_table_is_shown_whole(released, answers, todolite):
    listed = todolite("show")
    for name, old in answers("tables").items():
        assert name in listed
        shown = todolite("show", name)
        assert all(f"{count} {reason}" in shown for reason, count in old["dropped"].items()), shown
        todolite("show", name, "--csv", "rows.csv")
        with Path("rows.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = [*csv.DictReader(file)]
        assert len(rows) == len(old["rows"])
        assert rows[0].keys() >= old["types"].keys()


def as_released(value, old):
    """`value` without the settings that came later."""
    if isinstance(old, dict):
        return {name: as_released(value[name], old[name]) for name in old}
    if isinstance(old, list):
        return [as_released(*pair) for pair in zip(value, old, strict=True)]
    return value


def test_every_param_of_every_preset_keeps_its_value(release, answers):
    for file, old in answers("params").items():
        assert as_released(load_params(release / file).model_dump(mode="json"), old) == old, file


def stored_files():
    return [content_hash(Path(name)) for name in ("params.yaml", "data", "models")]


def test_snakemake_plans_with_the_released_snakefile_and_profiles(released, answers):
    stages, before = answers("stages"), stored_files()
    output = released.snakemake("--dry-run")
    assert "profiles/default" in output
    assert set(re.findall(r"rule (\w+):", output)) >= read_yaml(Path("dvc.yaml"))["stages"].keys() - {"link"}
    artifacts = [path for outputs in stages.values() for path in outputs]
    on_slurm = read_yaml(Path("profiles/slurm/config.yaml"))["set-resources"]
    assert released.planned("studies", *artifacts) >= {*stages, *on_slurm}
    assert stored_files() == before


def test_dvc_needs_only_a_sync(released, todolite):
    Path(".todolite").symlink_to("an install that is gone")
    old, before = read_yaml(Path("dvc.yaml"))["stages"], stored_files()
    todolite("sync")
    status = json.loads(released.run("dvc", "status", "--json"))
    assert status.keys() >= old.keys() - {"link"}, "their code has changed"
    deps = [
        path for stage in read_yaml(Path("dvc.yaml"))["stages"].values() for path in stage.get("deps", [])
    ]
    code = [path for path in deps if path.startswith(".todolite")]
    assert code
    assert [path for path in code if not Path(path).exists()] == []
    assert stored_files() == before
