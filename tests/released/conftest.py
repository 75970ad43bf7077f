"""What each release stored, as its own code wrote it. Never edit those files: mend the code that fails.

No recorded number went through int8 or bf16, whose rounding differs between processors.
"""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from todolite.cli import app


@pytest.fixture(params=["8b5a766", "497bd88"])
def release(request):
    return request.param


@pytest.fixture(autouse=True)
def answers(release, tmp_path, monkeypatch):
    """Enter a copy of the release's project. Returns a reader of what the release recorded."""
    stored = Path(__file__).with_name(release)
    monkeypatch.chdir(shutil.copytree(stored / "project", tmp_path / "project"))
    return lambda name: json.loads((stored / f"answers/{name}.json").read_bytes())


@pytest.fixture
def todolite():
    """Run a command in this process, and return what it printed."""

    def todolite(*command):
        result = CliRunner().invoke(app, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return todolite
