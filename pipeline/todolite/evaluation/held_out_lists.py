"""The list names of the measure *verb in list*, which training must never see."""

from todolite.core.bundled import yaml_beside


def held_out_lists(part: str) -> dict[str, list[str]]:
    return yaml_beside(__file__, "held_out_lists.yaml")[part]
