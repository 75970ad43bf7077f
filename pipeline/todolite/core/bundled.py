"""Data files that ship beside a module."""

from pathlib import Path
from typing import Any

from ruamel.yaml import YAML


def yaml_beside(module_file: str, name: str) -> Any:
    """Write `name` as a literal: that is how a stage finds its data files."""
    return YAML(typ="safe").load(Path(module_file).with_name(name))
