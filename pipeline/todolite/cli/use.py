"""The commands that put an encoder to work on a file of to-dos."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from todolite.core.messages import printable

if TYPE_CHECKING:
    import pyarrow as pa

    from todolite.todos.rows import Row
    from todolite.todos.todos import Todos

InputFile = Annotated[Path, Argument(metavar="FILE", help="An app's export, a table, or a folder of them.")]
MODEL_HELP = "An encoder's folder, its Hugging Face hub id, or 'bundled'."
Model = Annotated[
    str | None, Option(metavar="NAME", help=f"{MODEL_HELP} By default, models/encoder, or else 'bundled'.")
]
DescriptionColumn = Annotated[str | None, Option(help="The column of descriptions, if its name is unusual.")]
ListColumn = Annotated[str | None, Option(help="The column of list names, if its name is unusual.")]
UserColumn = Annotated[str | None, Option(help="The column of users, if its name is unusual.")]
Probability = Annotated[float, Option(min=0, max=1, help="The confidence that an answer needs.")]


@dataclass
class Source:
    """FILE, and the options that say which of its to-dos to read and where the result goes."""

    file: InputFile
    _: KW_ONLY
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write .json, .csv or .parquet instead.")
    ] = None
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False
    user: Annotated[str | None, Option(help="Use only this user's to-dos.")] = None
    only_open: Annotated[bool, Option("--open", help="Leave out completed to-dos.")] = False
    description_column: DescriptionColumn = None
    list_column: ListColumn = None
    user_column: UserColumn = None

    def rows(self, value_column: str | None = None) -> Iterator["Row"]:
        from todolite.todos.rows import chosen_rows, read_rows, within_limit

        columns = self.description_column, self.list_column, self.user_column, value_column
        rows = within_limit(read_rows(self.file, *columns), self.file)
        return chosen_rows(rows, self.user, False if self.only_open else None)


@dataclass(kw_only=True)
class Encoded(Source):
    """The same, with the encoder that reads them."""

    model: Model = None
    vectors: Annotated[
        Path | None, Option(metavar="FILE", help="Reuse the vectors that `embed` wrote with this model.")
    ] = None

    def todos(self, value_column: str | None = None) -> "Todos":
        from todolite.cli.results import check_output
        from todolite.todos.todos import Todos

        if self.vectors:
            check_output(self.output, self.vectors)
        return Todos._load(self.rows(value_column), self.file, self.model, self.vectors)


def on_a_file(job: Callable[..., "pa.Table | None"]) -> Callable[..., None]:
    """Make a command of a job. The fields of its first parameter, a `Source`, become FILE and options."""
    first, *own = inspect.signature(job).parameters.values()
    file, *shared = inspect.signature(first.annotation).parameters.values()

    def command(**given: Any) -> None:
        from todolite.cli.results import check_output, deliver

        source = first.annotation(**{each.name: given.pop(each.name) for each in (file, *shared)})
        check_output(source.output, source.file)
        if (table := job(source, **given)) is not None:
            deliver(job.__name__, table, source.output, source.as_json)

    command.__signature__ = inspect.Signature([file, *own, *shared])  # type: ignore[attr-defined]
    command.__name__, command.__doc__ = job.__name__, job.__doc__
    return command


@on_a_file
def search(
    source: Encoded, query: str, top: Annotated[int, Option(min=1, help="How many to show.")] = 10
) -> "pa.Table":
    """Find to-dos by their wording and their meaning."""
    return source.todos().search(query, top)


@on_a_file
def duplicates(
    source: Encoded,
    threshold: Probability = 0.5,
    clusters: Annotated[bool, Option("--clusters", help="Give clusters, each with one to keep.")] = False,
) -> "pa.Table":
    """Find the tasks that a user has entered twice."""
    return source.todos().duplicates(threshold, clusters=clusters)


@on_a_file
def suggest(
    source: Encoded,
    new: Annotated[list[str] | None, Argument(help="New to-dos. By default, FILE's unfiled ones.")] = None,
    min_confidence: Probability = 0.5,
    lists_only: Annotated[bool, Option("--lists-only", help="Suggest the list alone.")] = False,
) -> "pa.Table":
    """Suggest one of FILE's lists for a to-do, and its completions, prerequisites and goals."""
    return source.todos().suggest(*(new or []), min_confidence=min_confidence, lists_only=lists_only)


@on_a_file
def fill(
    source: Encoded,
    column: Annotated[str, Argument(help="The column with blanks, such as priority or assignee.")],
    numeric: Annotated[bool, Option("--numeric", help="Give a median and a range of numbers.")] = False,
    min_confidence: Probability = 0.0,
) -> "pa.Table":
    """Fill the blanks of a column from the rows that have a value."""
    todos = replace(source, only_open=False).todos(column)  # the done ones are what it learns from
    table = todos.fill(numeric=numeric, min_confidence=min_confidence)
    if source.only_open:
        import pyarrow.compute as pc

        return table.filter(pc.invert(table["done"]))
    return table


@on_a_file
def group(
    source: Encoded,
    by: Annotated[
        Literal["context", "topic"], Option(help="The place or the kind of action, or the subject.")
    ] = "context",
) -> "pa.Table":
    """Group the to-dos that can be done together, or that are about one thing."""
    return source.todos().group(by)


@on_a_file
def predict(
    source: Encoded,
    probes: Annotated[
        list[str] | None,
        Argument(help="Such as intent, place, time, or a label of your own. By default, all."),
    ] = None,
) -> "pa.Table":
    """Label to-dos with the probes that the pipeline fitted."""
    return source.todos().predict(*(probes or []))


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
