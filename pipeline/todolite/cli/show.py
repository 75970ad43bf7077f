"""`todolite show`."""

from typing import Annotated

from typer import Argument, Option


def show(
    artifact: Annotated[str, Argument(help="A name such as `completions`, a Parquet file, or `scores`.")],
    limit: Annotated[int, Option("--limit", "-n", min=0, help="How many rows to print.")] = 20,
) -> None:
    """Print an artifact of the project in this folder."""
    from todolite.report.scores import print_scores
    from todolite.report.terminal import print_rows
    from todolite.stages.artifacts import dropped_rows, read_table
    from todolite.stages.paths import PROBES
    from todolite.stages.table import find_artifact

    if artifact == "scores":
        print_scores(read_table(PROBES))
        return
    table = read_table(find_artifact(artifact))
    print_rows(table.slice(0, limit), len(table), dropped_rows(table))
