"""What the release 8b5a766 wrote and answered. Never edit those files: mend the code that fails on them.

The tests ask for all that the release had, and say nothing of what came later.
"""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from todolite.cli import app

RELEASE = Path(__file__).with_name("8b5a766")


@pytest.fixture
def released(folder, monkeypatch):
    """A copy of the release's project, as the current folder."""
    shutil.copytree(RELEASE / "project", folder.folder, dirs_exist_ok=True)
    monkeypatch.chdir(folder.folder)
    return folder


@pytest.fixture
def release():
    return RELEASE


@pytest.fixture
def answers():
    return lambda name: json.loads((RELEASE / f"answers/{name}.json").read_bytes())


@pytest.fixture
def todolite():
    """Run a command in this process, and return what it printed."""

    def todolite(*command):
        result = CliRunner().invoke(app, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return todolite
