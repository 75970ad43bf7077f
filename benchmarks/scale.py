"""The time and the peak memory of each out-of-core step, on a made-up corpus and on a tenth as many rows.

python benchmarks/scale.py PROJECT [ROWS]

PROJECT is a finished project. The steps use its params, but for the parts that run a neural model on every
text: there are no neighbours among the completions, no anchors or topics, and stand-ins for tags and
labels. The neural stages are timed by benchmarks/neural_stages.py.
"""

import gc
import json
import os
import resource
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import large_corpus
import numpy as np
import pyarrow.parquet as pq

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


def stage(name: str) -> None:
    Run(PIPELINE[name], load_params()).whole()


def ngrams() -> None:
    sentences = (todo.description.split() for todo in read_todos(CORPUS))
    shard = WORK / "shard.parquet"
    write_table(shard, count_ngrams((words, large_corpus.tags(words)) for words in sentences))
    write_table(paths.NGRAMS, merge_counts(Store(WORK / "spill"), shard, 2))


def tokenizer_of(params: Params) -> TodoTokenizer:
    file = pretrained_folder(params.encoder.base, "encoder.base") / "tokenizer.json"
    return TodoTokenizer.load(file, params.encoder.max_tokens, 0, params.train.read_inbox)


def loader() -> None:
    """From the artifacts to the last batch of an epoch."""
    from todolite.training.examples import Examples
    from todolite.training.partitioning import write_blocks

    params = load_params()
    tokenizer = tokenizer_of(params)
    elements = read_table(paths.FRAME_ELEMENTS)["element"].to_pylist()
    (folder := WORK / "blocks").mkdir()
    blocks = write_blocks(paths.DATASET, paths.FACETS, True, folder)
    examples, started = Examples(blocks, elements, tokenizer, np.array, params.train), time.perf_counter()
    rows = sum(len(batch.ids) for batch in examples.batches("train", 256, np.random.default_rng(0)))
    print(
        f"  an epoch of {rows:,} to-dos, at {rows / (time.perf_counter() - started):,.0f} a second",
        flush=True,
    )


def list_loader() -> None:
    from todolite.training.list_batches import ListBatches

    params = load_params()
    batches = ListBatches(paths.LISTS, tokenizer_of(params), None, params.train)
    rows = sum(int((~batch.is_name).sum()) for batch in batches.draw(np.random.default_rng(0)))
    print(f"  a list task of {rows:,} to-dos, in {len(batches):,} batches", flush=True)


def watched(work, *arguments) -> tuple[float, float]:
    gc.set_threshold(200_000)  # as the `todolite` command does
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def apart(work, *arguments) -> tuple[float, float]:
    """The seconds and the peak GB of a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(watched, work, *arguments).result()


def measure(project: Path, rows: int) -> dict[str, tuple[float, float]]:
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
    apart(large_corpus.write_corpus, CORPUS, rows)
    figures = {"ingest": apart(stage, "ingest"), "n-gram counting": apart(ngrams)}
    apart(large_corpus.write_parsed)
    figures |= {name: apart(stage, name) for name in ("hold_out", "lists", "llm", "completions", "facets")}
    apart(large_corpus.write_labels, project)
    for path in (paths.JUDGED_COMMONSENSE, paths.JUDGED_FRAMES):
        write_table(path, JUDGED_SCHEMA.empty_table())
    shutil.copyfile(project / paths.FRAME_ELEMENTS, paths.FRAME_ELEMENTS)
    figures |= {"dataset": apart(stage, "dataset"), "training loader": apart(loader)}
    figures["list loader"] = apart(list_loader)
    sizes = {file.stem: pq.read_metadata(file).num_rows for file in sorted(Path("data").iterdir())}
    sizes["descriptions"] = len(read_table(paths.TODOS)["description"].unique())
    print(f"{rows:,} rows:", ", ".join(f"{count:,} {name}" for name, count in sizes.items()), flush=True)
    print(f"  {sum(file.stat().st_size for file in Path('data').iterdir()) / 1e9:.2f} GB in data/")
    return figures


def main(project: Path, rows: int) -> None:
    os.environ["TQDM_DISABLE"] = "1"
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
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 6_500_000)
