"""What a list's name adds to the to-dos on it (paper, appendix B)."""

from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

TEMPLATES_FILE = Path(__file__).with_name("templates.yaml")


class Template(NamedTuple):
    kind: str
    verb: str | None  # for a description that has none
    suffix: str

    def extend(self, phrase: str) -> str:
        """Add the suffix, unless the phrase already says it."""
        if not self.suffix or f" {self.suffix.split()[-1]} " in f" {phrase} ":
            return phrase
        return f"{phrase} {self.suffix}"


def load_templates() -> dict[str, Template]:
    """The template of each list name."""
    return {
        name: Template(kind, group.get("verb"), group.get("suffix", "").format(list=name))
        for kind, group in YAML(typ="safe").load(TEMPLATES_FILE).items()
        for name in group["lists"]
    }
