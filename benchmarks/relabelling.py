"""Time each labelling stage on a corpus that has grown by 1%, against the same stage from scratch.

Run it in a finished project, which it leaves as it is: python path/to/benchmarks/relabelling.py

The last 1% are to-dos of the project's own, drawn at random. The caches are cut down to what the other 99%
use. Start-up is left out: imports, loading models and WordNet, and hashing code and inputs. So shards and
`parse` run in this process. `llm` is left out too, as its time is a server's.
"""

import gc
import os
import random
import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pyarrow.compute as pc
from nltk.corpus import wordnet

from todolite.core.memo import Memo
from todolite.engine import job as jobs
from todolite.engine.artifacts import read_table, write_table
from todolite.engine.params_file import load_params
from todolite.engine.paths import CACHE, WORK
from todolite.engine.runner import Run
from todolite.labels.commonsense import filters, generator
from todolite.labels.frames import identify
from todolite.model.pretrained import FrozenEncoder
from todolite.stages import paths
from todolite.stages.registry import PIPELINE
from todolite.syntax.parse import word_classes, workers

STAGES = "parse", "completions", "commonsense", "frames", "facets", "lists", "topics"
# From scratch, these take minutes. So one text in this many is labelled again, and the extra time is scaled.
SAMPLED = {"commonsense": 8, "topics": 4}


class Stopwatch:
    """Stands still during start-up."""

    def __init__(self) -> None:
        self._aside = 0.0

    def now(self) -> float:
        return time.perf_counter() - self._aside

    def leave_out(self, owner: object, name: str) -> None:
        load = getattr(owner, name)

        def untimed(*arguments):
            before = self.now()
            loaded = load(*arguments)
            self._aside = time.perf_counter() - before
            return loaded

        setattr(owner, name, untimed)


WATCH = Stopwatch()


def seconds(name: str) -> float:
    stage, params, drafts = PIPELINE[name], load_params(), WORK / "drafts"
    job = Run(stage, params).job(drafts)
    for remembering in (filters.ideas, word_classes.is_mostly_a_verb, word_classes._is_an_artifact):
        remembering.cache_clear()  # as in a new process
    vars(wordnet).get("_synset_offset_cache", {}).clear()
    started = WATCH.now()
    for index, file in enumerate(job.shard_files):
        stage.shards.run(job, index)
        file.parent.mkdir(exist_ok=True)
        job.draft(file).replace(file)
    stage.run(job)
    taken = WATCH.now() - started
    for output in stage.outputs:
        job.draft(output).replace(output)
    return taken


def used_keys(name: str) -> dict[str, set[str]]:
    """Run the stage, and return what it asked each cache for."""
    used, look_up = defaultdict(set), Memo.look_up

    def noted(memo, keys, compute):
        used[Path(memo.file).name.partition(".")[0]].update(keys)
        return look_up(memo, keys, compute)

    with patch.object(Memo, "look_up", noted):
        seconds(name)
    return used


def keep_only(source: Path, kept: dict[str, set[str]]) -> None:
    """Make the caches anew, with these keys alone. The teacher's raw beams go: new texts have none."""
    shutil.rmtree(CACHE)
    CACHE.mkdir()
    for name in (name for name in kept if (source / name).exists() and not name.startswith("generator")):
        with closing(sqlite3.connect(shutil.copy(source / name, CACHE))) as store, store:
            stale = [row for row in store.execute("SELECT key FROM memo") if row[0] not in kept[name]]
            store.executemany("DELETE FROM memo WHERE key = ?", stale)


def measure(project: Path) -> dict[str, tuple[float, float]]:
    todos, draw = read_table(paths.TODOS), random.Random(0)
    descriptions = todos["description"].unique()
    added = descriptions.take(draw.sample(range(len(descriptions)), max(1, round(len(descriptions) / 101))))
    write_table(paths.TODOS, todos.filter(~pc.field("description").isin(added)))
    before = {file: keys for name in STAGES for file, keys in used_keys(name).items()}
    print(f"{len(descriptions) - len(added):,} descriptions, and then {len(added):,} more", flush=True)
    shutil.copy(project / paths.TODOS, paths.TODOS)
    keep_only(full := Path(shutil.copytree(CACHE, WORK / "full")), before)
    after = {name: used_keys(name) for name in STAGES}  # which also imports all that new texts need
    shutil.rmtree(full)
    shutil.copytree(CACHE, full)

    keep_only(full, before)
    grown = {name: seconds(name) for name in STAGES}
    changed = [
        path.stem
        for name in STAGES
        for path in PIPELINE[name].outputs
        if path != paths.TOPICS and read_table(path) != read_table(project / path)
    ]
    print("Tables that differ from the project's, topics aside:", ", ".join(changed) or "none", flush=True)

    figures = {}
    for name in STAGES:
        share = SAMPLED.get(name, 1)
        fixed = seconds(name) if share > 1 else 0
        kept = {
            file: set(draw.sample(sorted(keys), len(keys) - len(keys) // share))
            for file, keys in after[name].items()
        }
        keep_only(full, kept)
        figures[name] = fixed + share * (seconds(name) - fixed), grown[name]
        keep_only(full, {file: keys for each in after.values() for file, keys in each.items()})
    return figures


def main(project: Path) -> None:
    os.environ["TQDM_DISABLE"] = "1"
    gc.set_threshold(200_000)  # as the `todolite` command does
    workers.SMALLEST_SHARE = 2**62
    WATCH.leave_out(jobs, "cache_name")
    WATCH.leave_out(generator, "load_translator")
    WATCH.leave_out(FrozenEncoder, "__init__")
    WATCH.leave_out(identify, "load_identifier")
    WATCH.leave_out(identify.LazyIdentifier, "__init__")
    with TemporaryDirectory(dir=project / WORK) as scratch, chdir(scratch):
        for own in (each for each in project.iterdir() if each.name not in ("data", WORK.name)):
            Path(own.name).symlink_to(own)
        for folder in (Path("data"), CACHE):
            shutil.copytree(project / folder, folder)
        figures = measure(project)
    figures["all"] = tuple(map(sum, zip(*figures.values(), strict=True)))
    for name, (first, grown) in figures.items():
        note = f" (projected from one text in {SAMPLED[name]})" if name in SAMPLED else ""
        print(f"{name}: {first:.1f} s from scratch{note}, {grown:.2f} s after adding 1%: {grown / first:.1%}")


if __name__ == "__main__":
    main(Path.cwd())
