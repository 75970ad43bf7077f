"""The list names of the measure *verb in list*, which training must never see."""

from pathlib import Path

from ruamel.yaml import YAML


def held_out_lists(part: str) -> dict[str, list[str]]:
    return YAML(typ="safe").load(Path(__file__).with_name("held_out_lists.yaml"))[part]
