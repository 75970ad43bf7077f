"""The starter corpus."""

from pathlib import Path

TODO_FILES = sorted(Path(__file__).parent.glob("*.tsv"))
