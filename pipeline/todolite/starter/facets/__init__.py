"""To-dos with their facets."""

from pathlib import Path

FACET_FILES = sorted(Path(__file__).parent.glob("*.tsv"))
