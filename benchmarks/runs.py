"""Whole runs of the pipeline: their verdicts, their times, and the machine that they ran on."""

import csv
import re
from pathlib import Path

import pandas as pd
import psutil
import pyarrow.parquet as pq
from pages import decimal, table, table_of_rows
from work import FIRST_RUN, WALL, Work

from todolite import read_artifact
from todolite.core.gpu import has_driver
from todolite.core.progress import cores
from todolite.evaluation.owners import SEEN
from todolite.evaluation.run_verdict import RIVAL, TRAINED
from todolite.stages.paths import TODOS
from todolite.stages.registry import PIPELINE

CORPORA = {
    "default": "the starter data",
    "tracker": "the tracker's first 3,000 rows",
    "projects": "8 software projects",
    "many": "24 software projects",
}
JOBS = {"filing": "Filing", "search": "Search by a list's name", "neighbours": "Neighbours"}
FLAGS = {"avx2": "AVX2", "avx512f": "AVX-512", "avx512_vnni": "VNNI", "avx512_bf16": "bf16"}
LONG_SECONDS = 30  # a stage that takes less in every run has no row of its own


def measure(name: str, work: Work) -> dict:
    logs = (project := work.project(name)) / FIRST_RUN
    scores = read_artifact("list_scores", project)
    return {
        "todos": pq.read_metadata(project / TODOS).num_rows,
        "wall": sum(map(float, (logs / Path(WALL).name).read_text().split())),
        "stages": stage_seconds(logs),
        "MiB": max(_logged(file, "max_rss") for file in logs.glob("*.tsv")),
        "train.log": (logs / "train.log").read_text(),
        "scores": scores[scores.owner.isna() & (scores.owners == SEEN)]
        .drop(columns="owner")
        .to_dict("records"),
    }


def measure_machine(work: Work) -> str:
    processor = dict(re.findall(r"^(model name|flags)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M))
    flags = ", ".join(name for flag, name in FLAGS.items() if flag in processor["flags"].split())
    memory, gpu = psutil.virtual_memory().total / 2**30, "a GPU" if has_driver() else "no GPU"
    return f"{cores()} cores ({processor['model name']}, with {flags}), {memory:.0f} GiB of memory and {gpu}"


def stage_seconds(logs: Path) -> dict[str, float]:
    """Return the time of each stage that has run. Its shards run side by side, so the slowest counts."""
    return {
        stage.name: _logged(file, "s")
        + max((_logged(shard, "s") for shard in logs.glob(f"{stage.name}-*.tsv")), default=0)
        for stage in PIPELINE.default
        if (file := logs / f"{stage.name}.tsv").exists()
    }


def before_and_after(run: dict, job: str) -> tuple[dict, dict]:
    rows = {row["encoder"]: row for row in run["scores"] if row["measure"] == job}
    return rows[RIVAL], rows[TRAINED]


def training_table(figures: dict) -> str:
    def cell(before: dict, after: dict) -> str:
        score = f"**{decimal(after['score'])}**" if after["gain_low"] > 0 else decimal(after["score"])
        low, high = (decimal(after[end], "+") for end in ("gain_low", "gain_high"))
        return f"{decimal(before['score'])} to {score} ({low} to {high})"

    rows = {
        CORPORA[name]: {"Scored": f"{figures[name]['scores'][0]['todos']:,}"}
        | {title: cell(*before_and_after(figures[name], job)) for job, title in JOBS.items()}
        for name in ("tracker", "projects", "many")
        if name in figures
    }
    return table_of_rows(rows, "Corpus")


def times_table(figures: dict) -> str:
    runs = {CORPORA[name]: figures[name] for name in ("default", "tracker", "many") if name in figures}
    seconds = pd.DataFrame({corpus: run["stages"] for corpus, run in runs.items()})
    is_long = seconds.max(axis=1) >= LONG_SECONDS
    stages = seconds[is_long].rename("`{}`".format)
    stages.loc["the other stages"] = seconds[~is_long].sum()
    totals = {
        corpus: {
            "Distinct to-dos": f"{run['todos']:,}",
            "**The whole run**": "**{}:{:02}**".format(*divmod(round(run["wall"]), 60)),
            "Largest job's memory": f"{run['MiB'] / 1024:.1f} GiB",
        }
        for corpus, run in runs.items()
    }
    return table(pd.concat([pd.DataFrame(totals), stages.map("{:,.0f}".format)]), "Corpus")


def _logged(file: Path, column: str) -> float:
    """Read a figure of Snakemake's benchmark file, which has NA for a job that was too short to sample."""
    return float(
        next(csv.DictReader(file.read_text().splitlines(), delimiter="\t"))[column].replace("NA", "0")
    )
