"""The code behind a result: the modules that it imports, their data files, and their libraries."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path

import grimp
from packaging.requirements import Requirement

from todolite.engine.paths import PACKAGE

# These decide how a step runs or fails, or are stamped by their values. They never change what it writes.
_UNTRACKED = re.compile(r"todolite\.(params|stages\.paths|core\.(errors|progress|workers)|engine\..*)")
_TABLE_CODE = ("todolite.engine.artifacts", "todolite.store")  # which every step gets through its job
_FILE_NAME = re.compile(r'"([\w-]+(?:\.\w+)*|\*\.\w+)"')


@cache
def source_files(module: str) -> list[str]:
    """Files and folders, relative to the package."""
    parts = [name.split(".")[1:] for name in _imported(module) if name.startswith("todolite.")]
    paths = (PACKAGE.joinpath(*each) for each in parts)
    code = [path / "__init__.py" if path.is_dir() else path.with_suffix(".py") for path in paths]
    files = {*code, *(path for file in code for path in _data_files(file))}
    return sorted(path.relative_to(PACKAGE).as_posix() for path in files if path.parent not in files)


@cache
def library_versions(module: str) -> dict[str, str]:
    """Of the libraries that the code imports, and of all that they require."""
    direct = [each for name in _imported(module) for each in _providers().get(name, [])]
    return {name.lower(): metadata.version(name) for name in sorted(_closure(direct, _required))}


@cache
def _providers() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


def _imported(module: str) -> set[str]:
    def imports(name: str) -> Iterator[str]:
        found = _graph().find_modules_directly_imported_by(name)
        return (each for each in found if not _UNTRACKED.fullmatch(each))

    return _closure([module, *_TABLE_CODE], imports)


@cache
def _graph() -> grimp.ImportGraph:
    return grimp.build_graph(
        "todolite", include_external_packages=True, exclude_type_checking_imports=True, cache_dir=None
    )


@cache
def _data_files(file: Path) -> list[Path]:
    """What a module names beside itself. A pattern takes the whole folder, so that a new file counts."""
    beside = {path.name for path in file.parent.iterdir() if path.suffix != ".py"}
    names = _FILE_NAME.findall(file.read_text(encoding="utf-8"))
    if any(name[0] == "*" and any(file.parent.glob(name)) for name in names):
        return [file.parent]
    named = (file.parent / name for name in beside.intersection(names) - {"__pycache__"})
    return [path for path in named if not (path / "__init__.py").exists()]


@cache
def _required(library: str) -> list[str]:
    wanted = map(Requirement, metadata.requires(library) or [])
    names = (each.name for each in wanted if not each.marker or each.marker.evaluate({"extra": ""}))
    return [name for name in names if any(metadata.distributions(name=name))]


def _closure(start: Iterable[str], step: Callable[[str], Iterable[str]]) -> set[str]:
    found, waiting = set[str](), set(start)
    while waiting:
        found |= waiting
        waiting = {each for name in waiting for each in step(name)} - found
    return found
