"""`todolite compare`."""

import sys
from typing import Annotated

from typer import Option

from todolite.cli.use import MODEL_HELP, Source, on_a_file
from todolite.core.errors import TodoliteError
from todolite.core.messages import printable

SHOWN = "job", "model", "score", "gain", "gain_low", "gain_high"


@on_a_file
def compare(
    source: Source,
    models: Annotated[
        list[str],
        Option("--model", metavar="NAME", help=f"{MODEL_HELP} Give two or more, the one in use first."),
    ],
) -> None:
    """Score models on FILE's newest to-dos, job by job, and say which one to ship."""
    from todolite.cli.results import deliver
    from todolite.comparison.files import compare_folders
    from todolite.output.terminal import print_table

    if len(models) < 2:
        raise TodoliteError(
            "There is only one model. Give --model twice: the one in use, and then the new one."
        )
    table, lines = compare_folders(source.rows(), source.file, models)
    if source.output or source.as_json:
        deliver("compare", table, source.output, source.as_json)
    else:  # with three digits, since a gain is often under .01
        print_table(None, SHOWN, ([row[name] for name in SHOWN] for row in table.to_pylist()))
    print(*map(printable, lines), sep="\n", file=sys.stderr if source.as_json else sys.stdout)
