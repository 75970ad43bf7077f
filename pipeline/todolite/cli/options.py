"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

InputFile = Annotated[Path, Argument(metavar="FILE", help="An app's export, a table, or a folder of them.")]
Model = Annotated[Path, Option(metavar="DIR", help="An exported encoder.")]
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="Write .json, .csv or .parquet instead."),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of a table.")]
User = Annotated[str | None, Option(help="Use only this user's to-dos.")]
OnlyOpen = Annotated[bool, Option("--open", help="Leave out completed to-dos.")]
DescriptionColumn = Annotated[str | None, Option(help="The column of descriptions, if its name is unusual.")]
ListColumn = Annotated[str | None, Option(help="The column of list names, if its name is unusual.")]
UserColumn = Annotated[str | None, Option(help="The column of users, if its name is unusual.")]
