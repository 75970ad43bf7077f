"""Name the cause of a failure that is the machine's fault, whichever library met it."""

import json
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import format_exception

from todolite.core.errors import TodoliteError
from todolite.engine.stamps import content_hash
from todolite.stages.paths import WORK
from todolite.stages.table import STAGES, Stage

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
    except sqlite3.DatabaseError as error:
        raise TodoliteError(
            f"A file in {WORK / 'cache'} is damaged ({error}). Delete that folder."
        ) from error
    except Exception as error:
        for maker in (each for each in STAGES.values() if each.stamp.exists()):
            for path in set(maker.outputs).intersection(stage.inputs):
                if json.loads(maker.stamp.read_bytes())["outputs"].get(str(path)) != content_hash(path):
                    raise TodoliteError(
                        f"{path} is damaged: it is not what {maker.name} wrote, and {stage.name} cannot use "
                        f"it ({type(error).__name__}). Run the pipeline to rebuild it."
                    ) from error
        raise
