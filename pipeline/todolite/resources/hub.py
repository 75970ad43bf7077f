"""Pretrained transformers, named by a Hugging Face hub id or a folder."""

import json
import re
from pathlib import Path

from safetensors import SafetensorError, safe_open

from todolite.core.errors import TodoliteError
from todolite.resources.cache import cache_root, cached

TEXT_FILES = ["config.json", "generation_config.json", "*token*.json", "vocab.*", "merges.txt", "*.model"]


def pretrained_folder(name: str, setting: str) -> Path:
    """A local folder that holds the model. `setting` is the param to name if it cannot be had."""
    folder = _own_folder(name, setting) if Path(name).is_dir() else _download(name, setting)
    for file in folder.glob("*.safetensors"):
        try:
            safe_open(file, "numpy")
        except SafetensorError as error:
            raise TodoliteError(
                f"{file.resolve()}, the weights of `{setting}`, is cut short or damaged. Delete it, and "
                "copy it again, or if it came from the hub, run the same command again."
            ) from error
    return folder


def is_at_hand(name: str, setting: str) -> bool:
    """Whether the model needs no download. A name that no download could serve is refused."""
    is_hub_id = not Path(name).is_dir() and re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", name)
    if is_hub_id and not (cache_root() / _receipt(name)).exists():
        return False
    return bool(pretrained_folder(name, setting))


def hub_revision(folder: Path) -> str | None:
    """The commit that a folder of the hub's cache holds."""
    is_snapshot = folder.parent.name == "snapshots" and folder.parents[1].name.startswith("models--")
    return folder.name if is_snapshot else None


def _receipt(name: str) -> str:
    return f"hub/{name.replace('/', '--')}"


def _own_folder(name: str, setting: str) -> Path:
    if not Path(name, "config.json").is_file() or not any(Path(name).glob("*.safetensors")):
        raise TodoliteError(
            f"{name} (`{setting}` in params.yaml) needs a config.json and safetensors weights; pickled "
            "weights are never loaded from a folder. Save the model with `save_pretrained`, or use a hub id."
        )
    return Path(name)


def _download(name: str, setting: str) -> Path:
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    def fetch(receipt: Path) -> None:
        folder = Path(snapshot_download(name, allow_patterns=[*TEXT_FILES, "model*.safetensors*"]))
        if not any(folder.glob("*.safetensors")):
            snapshot_download(name, allow_patterns=["pytorch_model*"])
        receipt.touch()

    try:
        receipt = cached(_receipt(name), fetch)
        config = try_to_load_from_cache(name, "config.json")
        # A file that was deleted leaves nothing, or a link to nothing.
        if not isinstance(config, str) or not _has_weights(Path(config).parent):
            fetch(receipt)
        return Path(str(try_to_load_from_cache(name, "config.json"))).parent
    except Exception as error:  # HTTP, network and name errors share no base class
        raise TodoliteError(
            f"Cannot get the model {name!r}: it is no folder, and the Hugging Face hub did not serve it "
            f"({type(error).__name__}). Check the connection, or change `{setting}` in params.yaml."
        ) from error


def _has_weights(folder: Path) -> bool:
    """Weights are one file, or an index and all the shards that it names."""
    for name in ("model.safetensors", "pytorch_model.bin"):
        if (folder / name).exists():
            return True
        if (index := folder / f"{name}.index.json").exists():
            shards = json.loads(index.read_bytes())["weight_map"].values()
            return all((folder / shard).exists() for shard in shards)
    return False
