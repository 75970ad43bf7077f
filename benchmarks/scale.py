"""The time and the peak memory of each out-of-core step, on a made-up corpus and on a tenth as many rows.

python benchmarks/scale.py PROJECT [ROWS] [--inspect]

PROJECT is a finished project. The steps use its params, but for the parts that run a neural model on every
text: there are no neighbours among the completions, no anchors or topics, and stand-ins for tags and
labels. The neural stages are timed by benchmarks/neural_stages.py.

--inspect measures only `show`, `explain` and `report`, and only at ROWS. It makes their tables as quickly as
it can: with a stand-in for `ingest`, PROJECT's n-grams, and two steps at a time.
"""

import gc
import json
import os
import resource
import shutil
import time
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import chdir, redirect_stdout
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import large_corpus
import numpy as np
import pyarrow.parquet as pq

from todolite.cli import app
from todolite.core.merging import merge
from todolite.encoder.tokens import TodoTokenizer
from todolite.engine.artifacts import read_table, write_table
from todolite.engine.params_file import load_params, read_yaml
from todolite.engine.paths import PARAMS, WORK
from todolite.engine.runner import Run
from todolite.labels.corrections import JUDGED_SCHEMA
from todolite.params import Params
from todolite.readers.registry import read_todos
from todolite.resources.hub import pretrained_folder
from todolite.stages import paths
from todolite.stages.registry import PIPELINE
from todolite.store import Store
from todolite.syntax.ngrams import count_ngrams, merge_counts

CORPUS = Path("corpus.csv")
NEW_TODO = "quince paste", "inbox"  # with no verb, so that its neighbours are asked
BORROWED = paths.FRAME_ELEMENTS, paths.TOPICS, Path("models"), Path("reports")


def stage(name: str) -> None:
    Run(PIPELINE[name], load_params()).whole()


def ngrams() -> None:
    sentences = (todo.description.split() for todo in read_todos(CORPUS))
    shard = WORK / "shard.parquet"
    write_table(shard, count_ngrams((words, large_corpus.tags(words)) for words in sentences))
    write_table(paths.NGRAMS, merge_counts(Store(WORK / "spill"), shard, 2))


def loader() -> None:
    """From the artifacts to the last batch of an epoch."""
    from todolite.model.variants import varied
    from todolite.training.fit import untrained

    params = varied(load_params(), {"train": {"task_weights": {"anchor": 0.0, "topic": 0.0, "lists": 0.0}}})
    labels = {name: path for name, path in paths.LABELS.items() if path.exists()}
    base = pretrained_folder(params.encoder.base, "encoder.base")
    (folder := WORK / "blocks").mkdir()
    examples, started = untrained(labels, base, params.encoder, params.train, folder)[1], time.perf_counter()
    rows = sum(len(batch.ids) for batch in examples.batches("train", 256, np.random.default_rng(0)))
    print(
        f"  an epoch of {rows:,} to-dos, at {rows / (time.perf_counter() - started):,.0f} a second",
        flush=True,
    )


def list_loader() -> None:
    from todolite.training.tasks.lists import Lists
    from todolite.training.tasks.task import Setup

    params = load_params()
    base = pretrained_folder(params.encoder.base, "encoder.base")
    tokenizer = TodoTokenizer.load(base / "tokenizer.json", params.encoder.max_tokens, 0, False)
    phase = Lists("lists", paths.LISTS, Setup(None, base, tokenizer, params.encoder, params.train)).phases()[
        -1
    ]
    rows = sum(int((~batch.is_name).sum()) for batch in phase.draw(np.random.default_rng(0)))
    print(f"  a list task of {rows:,} to-dos, in {phase.steps:,} batches", flush=True)


def command(*arguments: str) -> None:
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        app(arguments, standalone_mode=False)


def report() -> None:
    command("run", "report")


def explain_known() -> None:
    todo = next(pq.ParquetFile(paths.COMPLETIONS).iter_batches(1)).to_pylist()[0]
    command("explain", "--list", todo["list"], "--", todo["description"])


def explain_new() -> None:
    from todolite.stages.explain import trace_todo

    params = load_params()
    completions = params.completions.model_copy(update={"sources": Params().completions.sources})
    trace_todo(*NEW_TODO, params.model_copy(update={"completions": completions}))


def borrow(project: Path, *more: Path) -> None:
    """What does not grow with the corpus."""
    for path in (paths.JUDGED_COMMONSENSE, paths.JUDGED_FRAMES):
        write_table(path, JUDGED_SCHEMA.empty_table())
    for path in (*BORROWED, *more):
        (shutil.copytree if (project / path).is_dir() else shutil.copyfile)(project / path, path)


# The tables are the longest, and the widest.
OF_LABELS = {
    "explain, of a new to-do": (explain_new,),
    "explain, of one in the corpus": (explain_known,),
    "show commonsense --summary": (command, "show", "commonsense", "--summary"),
    "show commonsense --where --csv": (command, "show", "commonsense", "--where=text~milk", "--csv=a.csv"),
}
OF_DATASET = {
    "report": (report,),
    "show dataset --search --sample": (command, "show", "dataset", "--search=milk", "--sample=20"),
}


def watched(work, *arguments) -> tuple[float, float]:
    gc.set_threshold(200_000)  # as the `todolite` command does
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def apart(work, *arguments) -> tuple[float, float]:
    """The seconds and the peak GB of a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(watched, work, *arguments).result()


def write_params(project: Path) -> None:
    params = read_yaml(project / PARAMS)
    sources = [name for name in Params().completions.sources if name != "neighbours"]
    changes = {
        "data": {"folder": None},
        "ingest": {"files": [str(CORPUS)], "datasets": [], "hold_out": [], "sample": None}
        | dict.fromkeys(["description_column", "list_column", "user_column"]),
        "parse": {"verbs": []},
        "corrections": {"files": []},
        "llm": {"endpoint": None},
        "completions": {"sources": sources, "templates": []},
        "facets": {"tables": []},
        "lists": {"sources": ["corpus", "starter"]},
        "evaluate": {"hold_out": 0.2, "tables": []},
        "train": {"task_weights": {"anchor": 0.0, "topic": 0.0}},
        "probe": {"datasets": ["starter"], "tables": []},
        "audit": {"measures": []},
    }
    merge(changes, params)
    PARAMS.write_text(json.dumps(params))


def measure(project: Path, rows: int) -> dict[str, tuple[float, float]]:
    write_params(project)
    apart(large_corpus.write_corpus, CORPUS, rows)
    figures = {"ingest": apart(stage, "ingest"), "n-gram counting": apart(ngrams)}
    apart(large_corpus.write_parsed)
    figures |= {name: apart(stage, name) for name in ("hold_out", "lists", "llm", "completions", "facets")}
    apart(large_corpus.write_labels, project)
    borrow(project)
    figures |= {"dataset": apart(stage, "dataset"), "training loader": apart(loader)}
    figures["list loader"] = apart(list_loader)
    figures |= {name: apart(*step) for name, step in (OF_LABELS | OF_DATASET).items()}
    print_sizes(rows)
    return figures


def inspect(project: Path, rows: int) -> None:
    def steps(named: dict[str, tuple]) -> None:
        for name, step in named.items():
            seconds, peak = apart(*step)
            print(f"{name}: {seconds:.0f} s, {peak:.1f} GB", flush=True)

    def side_by_side(*lanes: dict[str, tuple]) -> None:
        with ThreadPoolExecutor() as pool:
            list(pool.map(steps, lanes))

    def stages(*names: str) -> dict[str, tuple]:
        return {f"  ({name})": (stage, name) for name in names}

    write_params(project)
    steps({"  (corpus)": (large_corpus.write_corpus, CORPUS, rows)})
    steps({"  (to-dos)": (large_corpus.write_ingested, CORPUS)})
    borrow(project, paths.NGRAMS)
    side_by_side({"  (parses)": (large_corpus.write_parsed,)}, stages("hold_out", "llm"))
    side_by_side(stages("completions"), stages("lists"))
    side_by_side({"  (labels)": (large_corpus.write_labels, project)}, stages("facets"))
    side_by_side(stages("dataset") | OF_DATASET, OF_LABELS)
    print_sizes(rows)


def print_sizes(rows: int) -> None:
    sizes = {file.stem: pq.read_metadata(file).num_rows for file in sorted(Path("data").iterdir())}
    sizes["descriptions"] = len(read_table(paths.TODOS)["description"].unique())
    print(f"{rows:,} rows:", ", ".join(f"{count:,} {name}" for name, count in sizes.items()), flush=True)
    print(f"  {sum(file.stat().st_size for file in Path('data').iterdir()) / 1e9:.2f} GB in data/")


def main(project: Path, rows: int, only_inspect: bool) -> None:
    os.environ["TQDM_DISABLE"] = "1"
    if only_inspect:
        with TemporaryDirectory(dir=project / WORK) as folder, chdir(folder):
            return inspect(project, rows)
    runs = []
    for size in (rows // 10, rows):
        with TemporaryDirectory(dir=project / WORK) as folder, chdir(folder):
            runs.append(measure(project, size))
    for name, (seconds, peak) in runs[1].items():
        tenth = runs[0][name][0]
        print(
            f"{name}: {tenth:.0f} s for a tenth, then {seconds:.0f} s ({seconds / tenth:.1f}x), {peak:.1f} GB"
        )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("rows", type=int, nargs="?", default=6_500_000)
    parser.add_argument("--inspect", action="store_true")
    given = parser.parse_args()
    main(given.project.resolve(), given.rows, given.inspect)
