"""Let `dvc exp run` read the user's own files without recording them, so that it never rolls one back."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import chdir
from pathlib import Path

from todolite.core.messages import logger
from todolite.engine.paths import ANSWERS
from todolite.engine.stage import Stage
from todolite.params import Params

# `dvc exp apply` keeps the files that an experiment lacks, but only if something is uncommitted.
UNCOMMITTED = Path("do-not-commit.txt")
BEFORE_APPLY = "refs/exps/apply/ORIG_HEAD"  # DVC's name for the commit that it last applied one to

log = logger(__name__)


def user_files(stages: Iterable[Stage], params: Params) -> list[Path]:
    return sorted({path for stage in stages for path in stage.needs(params).user_files(params)})


def join_experiment(files: list[Path]) -> None:
    """Take the user's files out of the experiment that is running, if one is."""
    if not (name := os.environ.get("DVC_EXP_NAME")):
        return
    with chdir(project := os.environ["DVC_ROOT"]):
        ANSWERS.mkdir(exist_ok=True)
        present = [ANSWERS, *filter(Path.exists, files)]
        own = _in_repository(present)
        if is_any_in_git(files):
            UNCOMMITTED.write_text(
                f"While this file is uncommitted, `dvc exp apply {name}` keeps your tables that are in git.\n"
            )
    for path in present:  # --temp and --queue run in a checkout, which lacks what git ignores
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(project / path)
    # The index is the experiment's own: when it ends, git tracks these files as before.
    _git("rm", "-rfq", "--cached", "--ignore-unmatch", "--", *own, check=True)


def is_outside_project() -> bool:
    """Whether this is an experiment in a temporary folder."""
    return "DVC_EXP_NAME" in os.environ and not Path().samefile(os.environ["DVC_ROOT"])


def is_any_in_git(files: list[Path]) -> bool:
    paths = _in_repository(files)
    return bool(paths and _git("ls-files", "--with-tree=HEAD", "--", *paths))


def restore_removed(files: list[Path]) -> None:
    """Bring back what `dvc exp apply` removed from a project in which all was committed."""
    for path in files:
        if not path.exists():
            _git("restore", f"--source={BEFORE_APPLY}", "--", path)
            if path.exists():
                log.warning("Restored %s from git, as it was before `dvc exp apply`.", path)


def ignore_patterns(files: list[Path]) -> list[str]:
    """The lines of .gitignore for the user's files. An experiment records each input that git sees."""
    paths = _within(".", [ANSWERS, *filter(Path.exists, files)])
    return [re.sub(r"([][*?\\ ])", r"\\\1", f"/{path}") for path in paths]


def _within(folder: str, paths: Iterable[Path]) -> list[str]:
    """Those of the paths that are in the folder, as seen from here."""
    inside = (path for path in paths if not re.match(r"\.\.?(/|$)", os.path.relpath(path, folder)))
    return sorted(map(os.path.relpath, inside))


def _in_repository(paths: Iterable[Path]) -> list[str]:
    return _within(_git("rev-parse", "--show-cdup") or ".", paths)


def _git(*arguments: str | Path, check: bool = False) -> str:
    """Git's answer, which is empty outside a repository."""
    if not shutil.which("git"):
        return ""
    command = ["git", "--literal-pathspecs", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=check).stdout.strip()
