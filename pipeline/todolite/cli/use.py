"""The commands that put an encoder to work on a file of to-dos."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from todolite.core.messages import printable

if TYPE_CHECKING:
    import pyarrow as pa

    from todolite.todos.todos import Todos

InputFile = Annotated[Path, Argument(metavar="FILE", help="An app's export, a table, or a folder of them.")]
MODEL_HELP = "An encoder's folder, its Hugging Face hub id, or 'bundled'."
Model = Annotated[
    str | None, Option(metavar="NAME", help=f"{MODEL_HELP} By default, models/encoder, or else 'bundled'.")
]
DescriptionColumn = Annotated[str | None, Option(help="The column of descriptions, if its name is unusual.")]
ListColumn = Annotated[str | None, Option(help="The column of list names, if its name is unusual.")]
UserColumn = Annotated[str | None, Option(help="The column of users, if its name is unusual.")]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write .json, .csv or .parquet instead.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of a table.")]
User = Annotated[str | None, Option(help="Use only this user's to-dos.")]
OnlyOpen = Annotated[bool, Option("--open", help="Leave out completed to-dos.")]
Probability = Annotated[float, Option(min=0, max=1, help="The confidence that an answer needs.")]


def on_a_file(job: Callable[..., "pa.Table"]) -> Callable[..., None]:
    """Make a command of a job. It takes FILE for the job's to-dos, and options to read and write them."""

    def command(
        file: InputFile,
        *,
        model: Model = None,
        vectors: Annotated[
            Path | None, Option(metavar="FILE", help="Reuse the vectors that `embed` wrote with this model.")
        ] = None,
        output: Output = None,
        as_json: AsJson = False,
        user: User = None,
        only_open: OnlyOpen = False,
        description_column: DescriptionColumn = None,
        list_column: ListColumn = None,
        user_column: UserColumn = None,
        **own: Any,
    ) -> None:
        from todolite.cli.results import check_output, deliver
        from todolite.todos.todos import Todos

        check_output(output, file)
        if vectors:
            check_output(output, vectors)
        todos = Todos.read(
            file,
            model=model,
            vectors=vectors,
            description_column=description_column,
            list_column=list_column,
            user_column=user_column,
            value_column=own.get("column"),
        )
        if only_open and "column" in own:  # the done to-dos are what `fill` learns from
            import pyarrow.compute as pc

            table = job(todos.only(user=user), **own)
            table = table.filter(pc.invert(table["done"]))
        else:
            table = job(todos.only(user=user, done=False if only_open else None), **own)
        deliver(job.__name__, table, output, as_json)

    file, *shared, _ = inspect.signature(command).parameters.values()
    _, *own = inspect.signature(job).parameters.values()
    command.__signature__ = inspect.Signature([file, *own, *shared])  # type: ignore[attr-defined]
    command.__name__, command.__doc__ = job.__name__, job.__doc__
    return command


@on_a_file
def search(
    todos: "Todos", query: str, top: Annotated[int, Option(min=1, help="How many to show.")] = 10
) -> "pa.Table":
    """Find to-dos by their wording and their meaning."""
    return todos.search(query, top)


@on_a_file
def duplicates(
    todos: "Todos",
    threshold: Probability = 0.5,
    clusters: Annotated[bool, Option("--clusters", help="Give clusters, each with one to keep.")] = False,
) -> "pa.Table":
    """Find the tasks that a user has entered twice."""
    return todos.duplicates(threshold, clusters=clusters)


@on_a_file
def suggest(
    todos: "Todos",
    new: Annotated[list[str] | None, Argument(help="New to-dos. By default, FILE's unfiled ones.")] = None,
    min_confidence: Probability = 0.5,
    lists_only: Annotated[bool, Option("--lists-only", help="Suggest the list alone.")] = False,
) -> "pa.Table":
    """Suggest one of FILE's lists for a to-do, and its completions, prerequisites and goals."""
    return todos.suggest(*(new or []), min_confidence=min_confidence, lists_only=lists_only)


@on_a_file
def fill(
    todos: "Todos",
    column: Annotated[str, Argument(help="The column with blanks, such as priority or assignee.")],
    numeric: Annotated[bool, Option("--numeric", help="Give a median and a range of numbers.")] = False,
    min_confidence: Probability = 0.0,
) -> "pa.Table":
    """Fill the blanks of a column from the rows that have a value."""
    return todos.fill(numeric=numeric, min_confidence=min_confidence)


@on_a_file
def group(
    todos: "Todos",
    by: Annotated[
        Literal["context", "topic"], Option(help="The place or the kind of action, or the subject.")
    ] = "context",
) -> "pa.Table":
    """Group the to-dos that can be done together, or that are about one thing."""
    return todos.group(by)


@on_a_file
def predict(
    todos: "Todos",
    probes: Annotated[
        list[str] | None,
        Argument(help="Such as intent, place, time, or a label of your own. By default, all."),
    ] = None,
) -> "pa.Table":
    """Label to-dos with the probes that the pipeline fitted."""
    return todos.predict(*(probes or []))


def embed(
    file: InputFile,
    output: Annotated[Path, Option("--output", "-o", help="The Parquet file to write.")],
    model: Model = None,
    description_column: DescriptionColumn = None,
    list_column: ListColumn = None,
    user_column: UserColumn = None,
) -> None:
    """Write each to-do with its embedding, in the order of FILE."""
    from todolite.cli.results import check_output
    from todolite.todos.calibrated import CalibratedEncoder
    from todolite.todos.embeddings_file import write_embeddings
    from todolite.todos.rows import read_rows

    check_output(output, file, (".parquet",))
    rows = read_rows(file, description_column, list_column, user_column)
    count = write_embeddings(rows, CalibratedEncoder.load(model), output)
    print(printable(f"Wrote {count:,} embeddings to {output}"))
