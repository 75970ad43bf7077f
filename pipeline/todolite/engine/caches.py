"""Name a cache after all that its contents depend on."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from todolite.core.hashing import content_hash, text_hash
from todolite.engine.sources import library_versions, source_files
from todolite.resources.hub import hub_revision
from todolite.resources.language import spacy_model


def cache_name(module: str, code: Mapping[str, str], *depends_on: object) -> str:
    """Another name once the module's code or libraries, or any of these values or files, changes."""
    own_code = [code[name] for name in source_files(module)]
    values = [
        hub_revision(each) or content_hash(each) if isinstance(each, Path) else each for each in depends_on
    ]
    key = text_hash(str([own_code, library_versions(module), values]))
    return f"{module.rpartition('.')[2]}-{key:016x}"


def spacy_version(name: str) -> Path | str:
    """What tells one spaCy model from another, for `cache_name`."""
    model = spacy_model(name)
    return Path(model) if Path(model).is_dir() else f"{model} {version(model)}"
