"""What the page's names mean."""

from functools import cache
from typing import Any

from todolite.core.bundled import yaml_beside


@cache
def glossary() -> dict[str, Any]:
    """An entry is a definition and an example."""
    return yaml_beside(__file__, "glossary.yaml")


def source_entry(stage: str, source: str) -> list[str] | None:
    return _entry("sources", stage, source)


def reason_entry(stage: str, reason: str) -> list[str] | None:
    return _entry("reasons", stage, reason)


def _entry(section: str, stage: str, name: str) -> list[str] | None:
    entries = glossary()[section]
    return entries.get(stage, {}).get(name) or entries["any"].get(name)
