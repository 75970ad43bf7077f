"""Where the engine's files are: in a project, relative to its folder, and in the installed package."""

from pathlib import Path

PARAMS = Path("params.yaml")
STAMPS = Path("stamps")
WORK = Path("work")
CACHE = WORK / "cache"
ANSWERS = Path("answers")  # what was paid for, which no run or experiment removes

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries params.yaml, profiles/ and workflow/ inside the package; a checkout has them at its root.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parents[1]
