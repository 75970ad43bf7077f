"""Model-written to-dos and tuples, and a model-labelled probe set. No person wrote or labelled them."""

from pathlib import Path

FOLDER = Path(__file__).parent
TODOS = FOLDER / "todos"
TUPLES = FOLDER / "tuples"
LABELLED = FOLDER / "labelled.tsv"
FACETS = FOLDER / "facets"
USERS = FOLDER / "users"
