"""The probe set."""

from pathlib import Path

LABELLED = Path(__file__).with_name("labelled.tsv")
