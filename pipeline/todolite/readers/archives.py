"""Unpack the readable files of a zip archive into a temporary folder."""

import logging
import lzma
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from zipfile import BadZipFile, ZipFile

from todolite.core.errors import TodoliteError
from todolite.core.messages import printable
from todolite.core.temporary import temporary
from todolite.readers.files import Limit
from todolite.readers.reporting import filtered

_FIX = "Unzip it, and give the folder that holds the to-dos."
UNPACKED_LIMIT = Limit(10**9, "the unpacked files of a zip archive", _FIX)
MAX_MEMBERS = 50_000
MAX_DEPTH = 3  # Notion's export is a zip of zips.

_BROKEN = BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError, ValueError


@contextmanager
def unpacked(path: Path, suffixes: Collection[str]) -> Iterator[tuple[Path, list[Path]]]:
    """Yield a folder and the archive's files in it. Only those with one of `suffixes` are really there.

    Meanwhile, errors and warnings call the folder by the archive's name.
    """
    with temporary(Path(mkdtemp(prefix="todolite-")).resolve()) as folder:

        def rename(record: logging.LogRecord) -> bool:
            record.msg, record.args = record.getMessage().replace(str(folder), printable(str(path))), ()
            return True

        try:
            with filtered(rename):
                yield folder, list(_Unpacking(path, suffixes).files(path, folder, 1))
        except TodoliteError as error:
            raise type(error)(str(error).replace(str(folder), str(path))) from error


def is_unzipped(path: Path) -> bool:
    """Tell whether an archive's files lie beside it already, or in a folder of its name."""
    try:
        with _opened(path) as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
        homes = path.parent, path.with_suffix("")
        return bool(names) and any(all((home / name).exists() for name in names) for home in homes)
    except _BROKEN:
        return False


@dataclass
class _Unpacking:
    """An archive and those inside it share the limits."""

    path: Path
    suffixes: Collection[str]
    members: int = 0
    size: int = 0

    def files(self, source: Path, folder: Path, depth: int) -> Iterator[Path]:
        try:
            with _opened(source) as archive:
                files = self._extract(archive, folder, depth)
        except _BROKEN as error:
            raise TodoliteError(
                f"{self.path} is not a readable zip archive ({error}). Download it again, with no password."
            ) from error
        for file in files:
            if file.suffix.lower() == ".zip" and not file.name.startswith("."):
                # Its files go in a folder of its name, so that their paths say where they came from.
                yield from self.files(file.rename(file.with_name(f".{depth}-packed")), file, depth + 1)
            else:
                yield file

    def _extract(self, archive: ZipFile, folder: Path, depth: int) -> list[Path]:
        wanted, others = [], []
        for member in archive.infolist():
            member.filename = member.filename.replace("\\", "/")  # As some Windows tools write it.
            if member.is_dir():
                continue
            if (name := PurePosixPath(member.filename)).suffix.lower() in self.suffixes:
                wanted.append(member)
            elif not any(part.startswith(".") for part in name.parts):
                others.append(folder / name.name)
        self.members += len(wanted) + len(others)
        self.size += sum(member.file_size for member in wanted)
        UNPACKED_LIMIT.check(self.path, self.size)
        if self.members > MAX_MEMBERS:
            raise TodoliteError(f"{self.path} is over the limit of {MAX_MEMBERS:,} files. {_FIX}")
        if depth > MAX_DEPTH:
            raise TodoliteError(
                f"{self.path} is over the limit of {MAX_DEPTH} zips inside each other. {_FIX}"
            )
        # `extract` keeps every name inside the folder, makes no links, and stops at the declared size.
        files = [Path(archive.extract(member, folder)) for member in wanted]
        if len(set(files)) < len(files):
            raise TodoliteError(f"{self.path} holds two files of one name. {_FIX}")
        return files + others


def _opened(path: Path) -> ZipFile:
    try:
        return ZipFile(path, metadata_encoding="utf-8")  # macOS writes UTF-8 names without saying so.
    except UnicodeDecodeError:
        return ZipFile(path)
