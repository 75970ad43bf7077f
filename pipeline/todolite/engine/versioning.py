"""Put a new project under git and DVC. `dvc exp` needs a repository with a commit."""

import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.engine.dvc_file import DVC_FILE, SLURM_PROFILE, SOURCE_LINK, add_lines
from todolite.engine.paths import PARAMS

GIT_IGNORES = ["/data/", "/models/", "/reports/", "/stamps/", "/work/", "/logs/", "/.snakemake/"]
DVC_IGNORES = ["__pycache__", ".snakemake_timestamp", "/.snakemake/", "/work/"]
AUTHOR = ("-c", "user.name=todolite", "-c", "user.email=todolite@localhost", "-c", "commit.gpgsign=false")


def start_versioning(files: Iterable[str]) -> None:
    """Commit the project's own files, and no corpus, unless the repository was there before."""
    # 1 is for a folder that a repository holds, and does not ignore.
    is_held = Path(".git").exists() or _run("git", "check-ignore", "--quiet", PARAMS, check=False) == 1
    if not is_held:
        _run("git", "init", "--quiet")
    dvc = sys.executable, "-m", "dvc"
    if is_new_dvc := not Path(".dvc").exists():
        _run(*dvc, "init", "--quiet", *([] if Path(".git").exists() else ["--subdir"]))
    _run(*dvc, "config", "core.analytics", "false")
    # So that `dvc exp run --temp` finds dvc.lock, and does not start from nothing.
    _run(*dvc, "config", "core.autostage", "true")
    add_lines(Path(".gitignore"), GIT_IGNORES)
    add_lines(Path(".dvcignore"), DVC_IGNORES)
    if is_new_dvc:
        _run("git", "add", "--force", ".dvc/config", ".dvcignore")  # which DVC staged before these edits
    if not is_held:
        _run("git", "add", "--force", *files, ".gitignore", PARAMS, DVC_FILE, SLURM_PROFILE, SOURCE_LINK)
        _run("git", *AUTHOR, "commit", "--quiet", "--no-verify", "--message", "Start a todolite project")


def _run(*command: str | Path, check: bool = True) -> int:
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"DVC_NO_ANALYTICS": "1"})
    if check and done.returncode:
        raise TodoliteError(f"Cannot set up git and DVC in {Path.cwd()}: {done.stderr.strip()}")
    return done.returncode
