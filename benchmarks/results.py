"""Rerun the benchmarks, and rewrite the tables in the README and the docs.

python benchmarks/results.py DATA [NAME...] [--work FOLDER] [--again]
"""

import json
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import commands
import filing
import labels
import lists
import projection
import readme
import runs
import serving
import six_measures
import speed
import transfer
import typer
from pages import rewrite
from work import Work

ROOT = Path(__file__).resolve().parents[1]
BENCHMARKS: dict[str, Callable[[Work], Any]] = {
    "machine": runs.measure_machine,
    "default": partial(runs.measure, "default"),
    "measures": six_measures.measure,
    "encoding": speed.measure_encoding,
    "rivals": filing.measure_rivals,
    "replay": filing.measure_replay,
    "tracker": partial(runs.measure, "tracker"),
    "projects": partial(runs.measure, "projects"),
    "lists": lists.measure_real_lists,
    "fill": filing.measure_fill,
    "commands": commands.measure,
    "labels": labels.measure,
    "server": serving.measure,
    "live": speed.measure_live,
    "growth": speed.measure_growth,
    "teacher": lambda work: import_module("generation").measure(work.project("default")),  # imports torch
    "ablation": six_measures.measure_ablation,
    "languages": lists.measure_languages,
    "many": partial(runs.measure, "many"),
    "transfer": transfer.measure,
}
ONLY_IF_NAMED = ("transfer",)  # it is slow, and reads no encoder of to-dos
# What stands between each pair of markers, and the benchmarks that it cannot do without.
BLOCKS: dict[str, tuple] = {
    "readme": (readme.readme_table, "replay", "rivals", "tracker", "projects"),
    "headlines": (readme.headlines, "default", "measures", "encoding", "machine"),
    "machine": ("These figures were measured on {machine}.".format_map, "machine"),
    "replay": (filing.replay_table, "replay", "rivals"),
    "fill": (filing.fill_table, "fill", "rivals"),
    "training": (runs.training_table, "tracker"),
    "lists": (lists.real_lists_table, "lists"),
    "measures": (six_measures.measures_table, "measures"),
    "commands": (commands.commands_table, "commands"),
    "duplicates": (commands.duplicates_table, "commands"),
    "ablation": (six_measures.ablation_table, "ablation"),
    "encoding": (speed.encoding_table, "encoding"),
    "server": (serving.server_table, "server"),
    "live": (speed.live_table, "live"),
    "growth": (speed.growth_table, "growth"),
    "teacher": (speed.teacher_table, "teacher"),
    "times": (runs.times_table, "default"),
    "projection": (projection.projection_table, "default", "many"),
    "languages": (lists.languages_table, "languages"),
    "labels": (labels.labels_table, "labels"),
    "labels-on-lists": (labels.on_lists_table, "labels"),
    "transfer": (transfer.scores_table, "transfer"),
    "epochs": (transfer.epochs_table, "transfer"),
}


def main(
    data: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The folder of public data.")],
    names: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(BENCHMARKS)}.")] = None,
    work: Annotated[Path, typer.Option(help="For the projects and the raw figures.")] = ROOT / "work/results",
    again: Annotated[bool, typer.Option("--again", help="Measure even what the work folder has.")] = False,
) -> None:
    """Rerun the benchmarks, and rewrite each table as soon as it is measured."""
    if unknown := set(names or ()) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {min(unknown)!r}. Choose from {', '.join(BENCHMARKS)}.")
    place, failed = Work(data, work), set[str]()
    (stored := place.folder / "figures").mkdir(exist_ok=True)
    for name in names or [each for each in BENCHMARKS if each not in ONLY_IF_NAMED]:
        file = stored / f"{name}.json"
        if file.exists() and not again:
            print(f"== {name}: kept from an earlier run. --again measures it anew.", flush=True)
        else:
            print(f"== {name}", flush=True)
            taken = speed.seconds(_tried, name, failed, partial(_store, BENCHMARKS[name], place, file))
            print(f"== {name} {'failed after' if name in failed else 'took'} {taken:.0f} s", flush=True)
        _write_pages({each.stem: json.loads(each.read_text()) for each in stored.glob("*.json")}, failed)
    if failed:
        sys.exit(f"These failed: {', '.join(sorted(failed))}.")


def _store(measure: Callable[[Work], Any], work: Work, file: Path) -> None:
    file.write_text(json.dumps(measure(work), default=float))


def _write_pages(figures: dict, failed: set[str]) -> None:
    """Rewrite every block whose figures are there."""
    blocks = {
        name: block
        for name, (make, *needs) in BLOCKS.items()
        if set(needs) <= set(figures)
        and (block := _tried(f"the table {name}", failed, partial(make, figures)))
    }
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    marked = {name for page in pages for name in rewrite(page, blocks)}
    failed.update(f"finding the markers of {name}" for name in set(blocks) - marked)
    if {"default", "many"} <= set(figures):
        durations = ROOT / "workflow/durations.yaml"
        _tried("durations", failed, lambda: durations.write_text(projection.durations(figures)))


def _tried(name: str, failed: set[str], call: Callable[[], Any]) -> Any:
    """One part's failure is shown once, and does not cost the others their run."""
    try:
        return call()
    except Exception:
        if name not in failed:
            traceback.print_exc()
        failed.add(name)


if __name__ == "__main__":
    typer.run(main)
