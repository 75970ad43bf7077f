"""`todolite explain`."""

from typing import Annotated

from typer import Option


def explain(
    description: str,
    list_name: Annotated[str | None, Option("--list", help="Its list; the inbox if left out.")] = None,
) -> None:
    """Show why a to-do, in the corpus or new, gets the labels that it gets."""
    from todolite.engine.params_file import load_params
    from todolite.report.trace import print_trace
    from todolite.stages.explain import trace_todo

    print_trace(trace_todo(description, list_name, load_params()))
