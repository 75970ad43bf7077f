"""Name the cause of a failure that is the machine's fault, whichever library met it."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import format_exception

from todolite.core.errors import TodoliteError
from todolite.core.hashing import content_hash
from todolite.engine.paths import STAMPS
from todolite.engine.stage import Stage

# Libraries wrap the system's error in their own types, but keep its words.
_NO_ROOM = re.compile(
    r"no space left|not enough free|disk is full|quota exceeded|file too large|requested and \d+ written"
    "|max_temp_directory_size",
    re.IGNORECASE,
)
NEARLY_FULL = 2**20


@contextmanager
def room_on_disk() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not (
            _NO_ROOM.search("".join(format_exception(error))) or shutil.disk_usage(".").free < NEARLY_FULL
        ):
            raise
        raise TodoliteError(
            f"The disk is full, or over its quota, while working in {Path.cwd()}. Finished stages and "
            "shards are kept. Free some space there and in the cache folder, and run the same command again."
        ) from error


@contextmanager
def whole_inputs(stage: Stage) -> Iterator[None]:
    """People may edit an artifact and run the next stage, so a changed input is blamed only on a failure."""
    try:
        yield
    except TodoliteError:
        raise
    except Exception as error:
        for stamp in STAMPS.glob("*.json"):
            for path, written in json.loads(stamp.read_bytes())["outputs"].items():
                if Path(path) in stage.inputs and written != content_hash(Path(path)):
                    raise TodoliteError(
                        f"{path} is damaged: it is not what {stamp.stem} wrote, and {stage.name} cannot use "
                        f"it ({type(error).__name__}). Run the pipeline to rebuild it."
                    ) from error
        raise
