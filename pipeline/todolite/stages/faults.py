"""Name the cause of a failure that is the machine's fault, whichever library met it."""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from todolite.errors import TodoliteError
from todolite.stages.stamps import content_hash
from todolite.stages.table import STAGES, Stage

# Libraries wrap the system's error in their own types, but keep its words.
_NO_ROOM = re.compile(
    "no space left|disk is full|quota exceeded|file too large|max_temp_directory_size", re.I
)
NEARLY_FULL = 2**20


@contextmanager
def room_on_disk() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not (_NO_ROOM.search(str(error)) or shutil.disk_usage(".").free < NEARLY_FULL):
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
        for maker in (each for each in STAGES.values() if each.stamp.exists()):
            for path in set(maker.outputs).intersection(stage.inputs):
                if json.loads(maker.stamp.read_bytes())["outputs"].get(str(path)) != content_hash(path):
                    raise TodoliteError(
                        f"{path} is damaged: it is not what {maker.name} wrote, and {stage.name} cannot use "
                        f"it ({type(error).__name__}). Run the pipeline to rebuild it."
                    ) from error
        raise
