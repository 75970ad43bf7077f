"""Prerequisites and goals, for the teacher."""

from pathlib import Path

TUPLE_FILES = sorted(Path(__file__).parent.glob("*.tsv"))
