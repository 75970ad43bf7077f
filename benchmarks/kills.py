"""Kill a run at twenty seeded points, resume it each time, and compare the end with an unbroken run.

python benchmarks/kills.py PROJECT [SEED]

PROJECT has been run once with Snakemake, whose logs say how long each job takes. A copy of it is run by a
random one of the two tools, until a chosen job has done a chosen share of its work. Then everything that the
tool started gets SIGKILL.
"""

import csv
import os
import random
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from todolite.core.hashing import content_hash
from todolite.stages.registry import PIPELINE

KILLS = 20
TOOLS = (["snakemake", "--cores", "all"], ["dvc", "repro"])


def kill_points(project: Path, chance: random.Random) -> dict[str, list[float]]:
    """For each stage, the seconds after its start at which it is killed. The longer ones get more kills."""
    seconds = {
        stage.name: max(
            float(next(csv.DictReader(file.read_text().splitlines(), delimiter="\t"))["s"])
            for file in (project / "logs").glob(f"{stage.name}*.tsv")
        )
        for stage in PIPELINE.default
    }
    points: dict[str, list[float]] = {}
    for name in chance.choices(list(seconds), [each**0.5 for each in seconds.values()], k=KILLS):
        points.setdefault(name, []).append(chance.uniform(0.1, 0.8) * seconds[name])
    return points


def run_until_killed(tool: list[str], folder: Path, points: dict[str, list[float]], log) -> str | None:
    """The stage at which the run was killed, or None if it came to its end."""
    run = psutil.Popen(tool, cwd=folder, stdout=log, stderr=log)
    while run.poll() is None:
        time.sleep(0.2)
        for job in (processes := run.children(recursive=True)):
            with suppress(psutil.Error, ValueError, IndexError):
                command = job.cmdline()
                name = command[command.index("run") + 1]
                if points.get(name) and time.time() - job.create_time() > min(points[name]):
                    for process in (run, *processes):
                        with suppress(psutil.Error):
                            process.kill()
                    run.wait()
                    points[name].remove(delay := min(points[name]))
                    return f"{name} after {delay:.1f} s"
    if run.returncode:
        sys.exit(f"{tool[0]} failed:\n{Path(log.name).read_text()[-3000:]}")
    return None


def finished_shards(folder: Path) -> dict[Path, int]:
    """Their stamps, with the times at which they were written."""
    return {file: file.stat().st_mtime_ns for file in folder.glob("work/*/[0-9]*.json")}


def main(project: Path, seed: int) -> None:
    chance = random.Random(seed)
    points, kills, finished = kill_points(project, chance), 0, {}
    with TemporaryDirectory() as scratch, Path(scratch, "log").open("w") as log:
        os.environ["TODOLITE_STAGE_CACHE"] = str(Path(scratch, "shared"))  # or some stages would not run
        subprocess.run(["todolite", "init", folder := Path(scratch, "copy")], check=True, stdout=log)
        shutil.copyfile(project / "params.yaml", folder / "params.yaml")
        subprocess.run(["todolite", "sync"], check=True, cwd=folder)
        while point := run_until_killed(tool := chance.choice(TOOLS), folder, points, log):
            kills, finished = kills + 1, finished_shards(folder) | finished
            print(f"{kills}: killed {tool[0]} in {point}", flush=True)
        said = Path(log.name).read_text()
        built = re.findall(r"(\w+) finished in \d+ s", said)
        redone = len(built) - len(set(built)) + len(finished.items() - finished_shards(folder).items())
        outputs = [path for stage in PIPELINE.default for path in stage.outputs]
        different = [
            str(path) for path in outputs if content_hash(folder / path) != content_hash(project / path)
        ]
    print(f"{kills} kills; {said.count('Resuming in epoch')} resumed from a checkpoint")
    print(f"finished stages or shards that were done again: {redone}")
    print(f"artifacts that differ from the unbroken run's: {len(different)} of {len(outputs)}", *different)
    sys.exit(bool(redone or different))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
