"""Kill a run at seeded points, resume it each time, and compare the end with an unbroken run.

python benchmarks/kills.py PROJECT [SEED] [--kills N]

PROJECT has been run once with Snakemake, whose logs say how long each stage takes. A copy of it is run by a
random one of the two tools, until a chosen stage has done a chosen share of its work, or until `train` has
written a checkpoint. Then everything that the tool started gets SIGKILL.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import psutil
import typer
from runs import stage_seconds

from todolite.core.hashing import content_hash
from todolite.stages.registry import PIPELINE

TOOLS = (["snakemake", "--cores", "all"], ["dvc", "repro"])
AT_A_CHECKPOINT_ONE_IN = 4

Point = float | None  # the seconds after a stage's start, or None for its next checkpoint


def kill_points(project: Path, kills: int, chance: random.Random) -> dict[str, list[Point]]:
    """Return each stage's points, in order. The longer stages get more."""
    seconds, timed = stage_seconds(project / "logs"), defaultdict(list)
    at_checkpoints = [None] * max(1, kills // AT_A_CHECKPOINT_ONE_IN)
    weights = [each**0.5 for each in seconds.values()]
    for name in chance.choices(list(seconds), weights, k=kills - len(at_checkpoints)):
        timed[name].append(chance.uniform(0.1, 0.8) * seconds[name])
    return {name: at_checkpoints * (name == "train") + sorted(timed[name]) for name in seconds}


def is_reached(point: Point, folder: Path, started: float) -> bool:
    if point is None:
        return any(file.stat().st_mtime > started for file in folder.glob("work/checkpoints/train/[!.]*"))
    return time.time() - started > point


def run_until_killed(tool: list[str], folder: Path, points: dict[str, list[Point]], log: Path) -> str | None:
    """Return the point at which the run was killed, or None if it came to its end."""
    with log.open("w") as output:
        run = psutil.Popen(tool, cwd=folder, stdout=output, stderr=output)
    while run.poll() is None:
        time.sleep(0.1)
        for job in (processes := run.children(recursive=True)):
            with suppress(psutil.Error, ValueError, IndexError, FileNotFoundError):
                command = job.cmdline()
                name = command[command.index("run") + 1]
                if points.get(name) and is_reached(points[name][0], folder, job.create_time()):
                    for process in (run, *processes):
                        with suppress(psutil.Error):
                            process.kill()
                    run.wait()
                    point = points[name].pop(0)
                    return f"{name} after " + ("a checkpoint" if point is None else f"{point:.1f} s")
    if run.returncode:
        sys.exit(f"{tool[0]} failed:\n{log.read_text()[-3000:]}")
    return None


def finished_shards(folder: Path) -> dict[Path, int]:
    """Return their stamps, with the times at which they were written."""
    return {file: file.stat().st_mtime_ns for file in folder.glob("work/*/[0-9]*.json")}


def main(
    project: Path, seed: Annotated[int, typer.Argument()] = 0, kills: Annotated[int, typer.Option(min=1)] = 20
) -> None:
    chance = random.Random(seed)
    points, said, finished = kill_points(project, kills, chance), [], {}
    with TemporaryDirectory() as scratch:
        folder, log = Path(scratch, "copy"), Path(scratch, "log")
        os.environ["TODOLITE_STAGE_CACHE"] = str(Path(scratch, "shared"))  # or some stages would not run
        subprocess.run(["todolite", "init", folder], check=True, stdout=subprocess.DEVNULL)
        shutil.copyfile(project / "params.yaml", folder / "params.yaml")
        subprocess.run(["todolite", "sync"], check=True, cwd=folder)
        while point := run_until_killed(tool := chance.choice(TOOLS), folder, points, log):
            said, finished = [*said, log.read_text()], finished_shards(folder) | finished
            print(f"{len(said)}: killed {tool[0]} in {point}", flush=True)
        said.append(log.read_text())
        built = re.findall(r"(\w+) finished in \d+ s", "".join(said))
        redone = len(built) - len(set(built)) + len(finished.items() - finished_shards(folder).items())
        outputs = [path for stage in PIPELINE.default for path in stage.outputs]
        different = [
            str(path) for path in outputs if content_hash(folder / path) != content_hash(project / path)
        ]
    resumed = sum("Resuming in epoch" in each for each in said)
    print(f"{len(said) - 1} kills; {resumed} resumed from a checkpoint")
    print(f"finished stages or shards that were done again: {redone}")
    print(f"artifacts that differ from the unbroken run's: {len(different)} of {len(outputs)}", *different)
    if not resumed:
        sys.exit(
            f"No run resumed from a checkpoint. Lower `train.checkpoint_steps` in {project}, and run it."
        )
    sys.exit(bool(redone or different))


if __name__ == "__main__":
    typer.run(main)
