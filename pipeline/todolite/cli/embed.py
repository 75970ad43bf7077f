"""`todolite embed`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from todolite.cli.project import DescriptionColumn, ListColumn
from todolite.stages.paths import ENCODER


def embed(
    file: Annotated[Path, Argument(help="CSV, TSV, JSON Lines, Parquet or plain lines.")],
    output: Annotated[Path, Option("--output", "-o", help="The Parquet file to write.")],
    model: Annotated[Path, Option(metavar="DIR", help="An exported encoder.")] = ENCODER,
    description_column: DescriptionColumn = None,
    list_column: ListColumn = None,
) -> None:
    """Write each to-do's description, list and embedding, in the order of FILE."""
    from todolite.corpus.readers import read_todos
    from todolite.errors import TodoliteError
    from todolite.inference.embeddings_file import write_embeddings
    from todolite.inference.encoder import Encoder

    if output.suffix.lower() != ".parquet":
        raise TodoliteError(f"{output}: embeddings are written as Parquet. End the name in .parquet.")
    if output.resolve() == file.resolve():
        raise TodoliteError(f"{output} is also the input. Give -o another name.")
    count = write_embeddings(read_todos(file, description_column, list_column), Encoder.load(model), output)
    print(f"Wrote {count:,} embeddings to {output}")
