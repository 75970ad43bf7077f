"""From the name of a model to its folder: a path, the bundled model, or a Hugging Face hub id."""

import json
import re
from difflib import get_close_matches
from functools import cache
from os import PathLike
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.core.messages import logger
from todolite.encoder.folder import CONFIG, explained

ModelName = str | PathLike[str] | None

OWN, BUNDLED = Path("models/encoder"), Path(__file__).parents[1] / "bundled"
HUB_PREFIX = "hf://"
_HUB_ID = re.compile(r"(?P<owner>[A-Za-z0-9][\w-]*)/\w[\w.-]*", re.ASCII)
_PROJECT_FOLDERS = ("models", "model", "variants", "runs", "data", "work")
_HUB_FILES = ["*.json", "*.onnx", "*.npz", "*.bits", "*.safetensors"]

log = logger(__name__)


def locate(name: ModelName) -> Path:
    """Only a string can name anything but a path, and a path that exists always wins."""
    if name is None:
        return OWN if OWN.exists() or OWN.is_symlink() else _bundled_with_notice()
    if not isinstance(name, str) or Path(name).exists():
        return Path(name)
    if name == BUNDLED.name:
        return BUNDLED
    if name.startswith(HUB_PREFIX) or _is_hub_id(name):
        return _download(name.removeprefix(HUB_PREFIX))
    return Path(name)


@cache  # so that a process says it once
def _bundled_with_notice() -> Path:
    log.warning("Using the bundled model, as no model is named and there is no %s here.", OWN)
    return BUNDLED


def _is_hub_id(name: str) -> bool:
    """`owner/name`, unless the owner is a folder here, or is spelt much like one that a project has."""
    if not (found := _HUB_ID.fullmatch(name)):
        return False
    owner = found["owner"]
    return not Path(owner).exists() and not get_close_matches(owner.lower(), _PROJECT_FOLDERS, cutoff=0.8)


def _download(hub_id: str) -> Path:
    """The configuration comes first, so that some other kind of model is refused before its weights come."""
    folder = _snapshot(hub_id, [CONFIG])
    with explained(file := folder / CONFIG):
        if not file.exists() or "fingerprint" not in json.loads(file.read_bytes()):
            raise TodoliteError(
                f"{hub_id} on the Hugging Face hub is not a todolite encoder. "
                "Name a repository that holds the files of a project's models/encoder or models/fast."
            )
    return _snapshot(hub_id, _HUB_FILES, revision=folder.name)


def _snapshot(hub_id: str, files: list[str], revision: str | None = None) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(hub_id, allow_patterns=files, revision=revision))
    except Exception as error:  # HTTP, network and name errors share no base class
        raise TodoliteError(
            f"There is no folder {hub_id}, and the Hugging Face hub did not serve a model of that name "
            f"({type(error).__name__}). Check the name and the connection, and set HF_TOKEN if it is private."
        ) from error
