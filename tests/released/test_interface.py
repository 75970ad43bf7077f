"""A call that worked with the release still means the same."""

import inspect
import json
import runpy
from operator import attrgetter

import pytest
import torch
import typer

import todolite as package
from todolite.cli import app


def test_every_command_keeps_its_flags_and_arguments(answers):
    commands = typer.main.get_command(app).commands
    for name, released in answers("cli").items():
        arguments = [each for each in commands[name].params if each.param_type_name == "argument"]
        options = {flag: each for each in commands[name].params for flag in each.opts}
        kept = []
        for old in released:
            is_argument = old["param_type_name"] == "argument"
            for new in [arguments.pop(0)] if is_argument else [options[flag] for flag in old["opts"]]:
                traits = {trait: getattr(new, trait) for trait in ("default", "nargs", "multiple")}
                assert json.loads(json.dumps(traits, default=str)).items() <= old.items(), (name, old["opts"])
                kept += [new] * old["required"]
        assert [each.name for each in commands[name].params if each.required and each not in kept] == []


def test_init_keeps_its_presets(release, todolite):
    usage = todolite("init", "--help")
    assert [file.stem for file in (release / "presets").iterdir() if file.stem not in usage] == []


def test_encoder_and_todos_keep_their_signatures(answers):
    for name, released in answers("signatures").items():
        signature = inspect.signature(attrgetter(name)(package))
        now = [
            {"name": each.name, "kind": each.kind.name, "default": repr(each.default)}
            for each in signature.parameters.values()
        ]
        by_position = [each for each in released if each["kind"] != "KEYWORD_ONLY"]
        assert now[: len(by_position)] == by_position, name
        assert [each for each in released if each not in now] == [], name
        # No later parameter is required.
        signature.bind(**{each["name"]: None for each in released if each["kind"] != "VAR_POSITIONAL"})


def test_a_bad_folder_raises_the_released_error(tmp_path):
    with pytest.raises(package.TodoliteError):
        package.Encoder.load(tmp_path)


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")  # other tests import it
def test_the_gpu_check_runs_as_a_module(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(SystemExit, match="finds no GPU"):
        runpy.run_module("todolite.training.gpu_check", run_name="__main__")
