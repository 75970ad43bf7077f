"""`todolite compare`."""

import sys
from typing import Annotated

from typer import Option

from todolite.cli.use import (
    MODEL_HELP,
    AsJson,
    DescriptionColumn,
    InputFile,
    ListColumn,
    OnlyOpen,
    Output,
    User,
    UserColumn,
)
from todolite.core.errors import TodoliteError
from todolite.core.messages import printable

SHOWN = "job", "model", "score", "gain", "gain_low", "gain_high"


def compare(
    file: InputFile,
    models: Annotated[
        list[str],
        Option("--model", metavar="NAME", help=f"{MODEL_HELP} Give two or more, the one in use first."),
    ],
    output: Output = None,
    as_json: AsJson = False,
    user: User = None,
    only_open: OnlyOpen = False,
    description_column: DescriptionColumn = None,
    list_column: ListColumn = None,
    user_column: UserColumn = None,
) -> None:
    """Score models on FILE's newest to-dos, job by job, and say which one to ship."""
    from todolite.cli.results import check_output, deliver
    from todolite.comparison.files import compare_folders
    from todolite.core.privacy import private_user
    from todolite.output.terminal import print_table
    from todolite.todos.rows import read_rows, within_limit

    if len(models) < 2:
        raise TodoliteError(
            "There is only one model. Give --model twice: the one in use, and then the new one."
        )
    check_output(output, file)
    rows = within_limit(read_rows(file, description_column, list_column, user_column), file)
    name = user and private_user(user)
    chosen = (row for row in rows if name in (None, row.user) and not (only_open and row.done))
    table, lines = compare_folders(chosen, file, models)
    if output or as_json:
        deliver("compare", table, output, as_json)
    else:  # with three digits, since a gain is often under .01
        print_table(None, SHOWN, ([row[name] for name in SHOWN] for row in table.to_pylist()))
    print(*map(printable, lines), sep="\n", file=sys.stderr if as_json else sys.stdout)
