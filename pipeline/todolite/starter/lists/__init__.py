"""Invented owners' lists, which every project learns from beside its corpus."""

from pathlib import Path

LIST_FILES = sorted(Path(__file__).parent.glob("*.tsv"))
