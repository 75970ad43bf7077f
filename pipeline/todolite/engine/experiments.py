"""Let `dvc exp run` read the user's own files without recording them, so that it never rolls one back."""

import os
import re
import subprocess
from contextlib import chdir
from pathlib import Path

from todolite.engine.paths import ANSWERS
from todolite.engine.stage import Pipeline
from todolite.params import Params


def join_experiment(pipeline: Pipeline, params: Params) -> None:
    """Does nothing outside an experiment."""
    if "DVC_EXP_NAME" not in os.environ:
        return
    project = Path(os.environ["DVC_ROOT"])
    if not project.samefile("."):  # --temp and --queue run in a checkout, which lacks what git ignores
        with chdir(project):
            ANSWERS.mkdir(exist_ok=True)
            wanted = [ANSWERS, *_user_files(pipeline, params)]
        for path in (path for path in wanted if not path.exists()):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(project / path)
    # The index is the experiment's own: when it ends, git tracks these files as before.
    untrack = ["git", "--literal-pathspecs", "rm", "-rfq", "--cached", "--ignore-unmatch", "--"]
    subprocess.run([*untrack, *_inside(pipeline, params)], check=True)


def ignore_patterns(pipeline: Pipeline, params: Params) -> list[str]:
    """The lines of .gitignore for the user's files. An experiment records each input that git sees."""
    return [re.sub(r"([][*?\\ ])", r"\\\1", f"/{path}") for path in _inside(pipeline, params)]


def _inside(pipeline: Pipeline, params: Params) -> list[Path]:
    paths = {Path(os.path.relpath(path)) for path in _user_files(pipeline, params)}
    return [ANSWERS, *sorted(path for path in paths if path.parts and path.parts[0] != "..")]


def _user_files(pipeline: Pipeline, params: Params) -> list[Path]:
    return [
        path
        for stage in pipeline.values()
        for path in stage.needs(params).user_files(params)
        if path.exists()
    ]
