"""`todolite embed`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from todolite.cli import options
from todolite.stages.paths import ENCODER


def embed(
    file: options.InputFile,
    output: Annotated[Path, Option("--output", "-o", help="The Parquet file to write.")],
    model: options.Model = ENCODER,
    description_column: options.DescriptionColumn = None,
    list_column: options.ListColumn = None,
    user_column: options.UserColumn = None,
) -> None:
    """Write each to-do with its embedding, in the order of FILE."""
    from todolite.cli.results import check_output
    from todolite.encoder.encoder import Encoder
    from todolite.todos.embeddings_file import write_embeddings
    from todolite.todos.rows import read_rows

    check_output(output, file, (".parquet",))
    rows = read_rows(file, description_column, list_column, user_column)
    print(f"Wrote {write_embeddings(rows, Encoder.load(model), output):,} embeddings to {output}")
