"""A model's folder as it was when it was loaded, although a pipeline or a deployment may since replace it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from todolite.core.errors import TodoliteError
from todolite.encoder.folder import (
    CALIBRATION,
    COMPLETION_DECODER,
    DECODERS,
    PROBES,
    TORCH,
    TRAINED_ON,
    VOCABULARIES,
    explained,
    read_config,
    reading,
)

T = TypeVar("T")

_MODEL_FILES = ("*.json", "*.onnx", "*.npz", TRAINED_ON, f"{DECODERS}/*", f"{TORCH}/*")


class LoadedFolder:
    """Holds the bytes of the files that only some commands need, and parses each when it is first used.

    A file that is missing or damaged is an error only then.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._versions = self._file_versions()
        self.config = read_config(path)
        self._contents: dict[str, bytes] = {}
        self._faults: dict[str, str] = {}
        self._parsed: dict[str, Any] = {}
        for name in (CALIBRATION, VOCABULARIES, COMPLETION_DECODER, TRAINED_ON):
            try:
                with reading(path, name) as file:
                    self._contents[name] = file.read_bytes()
            except TodoliteError as error:
                self._faults[name] = str(error)
        self.probes = b""  # as they are stored, and empty where there are none to read
        self.probes_file = (self.path if self.has(PROBES) else self.path.parent) / PROBES
        with suppress(OSError):
            self.probes = self.probes_file.read_bytes()

    def has(self, name: str) -> bool:
        return self.path / name in self._versions

    def parsed(self, name: str, parse: Callable[[bytes], T]) -> T:
        if name in self._faults:
            raise TodoliteError(self._faults[name])
        if name not in self._parsed:
            with explained(self.path / name):
                self._parsed[name] = parse(self._contents[name])
        return self._parsed[name]

    def check_held_files(self) -> None:
        """Refuse a damaged one now. It may be left out."""
        for name, fault in self._faults.items():
            if self.has(name):
                raise TodoliteError(fault)

    @property
    def is_replaced(self) -> bool:
        return self._file_versions() != self._versions

    def check_not_replaced(self) -> None:
        """Call it after reading a file that is not held."""
        if self.is_replaced:
            raise TodoliteError(f"{self.path} has changed since its model began to load. Load it anew.")

    def _file_versions(self) -> dict[Path, tuple[int, int, int]]:
        stats = {file: file.stat() for each in _MODEL_FILES for file in self.path.glob(each) if file.exists()}
        return {file: (stat.st_ino, stat.st_size, stat.st_mtime_ns) for file, stat in stats.items()}
