"""What a stage declares, and the graph that the declarations make."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.paths import STAMPS, WORK
from todolite.params import Params


class Shards(NamedTuple):
    """Parts of a stage's work, which run side by side before its step gathers them."""

    run: Callable[[Job, int], None]
    number: Callable[[Params], int]
    at_once: Callable[[], int] = lambda: sys.maxsize  # that this machine can hold


@dataclass(frozen=True, eq=False)
class Stage:
    """It has the name of the module that defines `run`, and its code is all that that module imports."""

    run: Callable[[Job], None]
    outputs: tuple[Path, ...]
    inputs: tuple[Path, ...] = ()
    sections: tuple[str, ...] = ()  # of params.yaml
    needs: Callable[[Params], Needs] = lambda params: Needs()
    check: Callable[[Params], object] = lambda params: None  # refuses bad settings before the run starts
    check_opens_models: bool = False  # so it has to wait for their download
    shards: Shards | None = None
    distributed: bool = False  # runs under torchrun, with a process on each GPU
    shared: bool = False  # projects with the same settings reuse its outputs, if its needs are public
    # The Snakemake target that includes it. DVC has the stages of "all", and the others are optional.
    target: Literal["all", "studies"] | None = "all"
    reads_optional: bool = False  # the outputs of each optional stage that is up to date
    extras: tuple["Stage", ...] = ()  # those stages, which `Pipeline` fills in
    metrics: tuple[Path, ...] = ()  # for `dvc metrics`
    plots: Mapping[str, Any] = field(default_factory=dict)  # for `dvc plots`
    summary: str = ""  # a command that ends a Snakemake run, if the stage is up to date

    @property
    def module(self) -> str:
        return self.run.__module__

    @property
    def name(self) -> str:
        return self.module.rpartition(".")[2]

    @property
    def stamp(self) -> Path:
        return STAMPS / f"{self.name}.json"

    def shard_files(self, params: Params) -> list[Path]:
        count = self.shards.number(params) if self.shards else 0
        return [WORK / self.name / f"{index}.parquet" for index in range(count)]


class Pipeline(dict[str, Stage]):
    """The stages by name, in an order in which they can run."""

    def __init__(self, stages: Iterable[Stage]) -> None:
        stages = sorted(stages, key=lambda stage: (not stage.reads_optional, stage.name))
        optional = tuple(stage for stage in stages if stage.target != "all")
        stages = [replace(stage, extras=optional) if stage.reads_optional else stage for stage in stages]
        self.makers = {path: stage for stage in stages for path in stage.outputs}
        for stage in stages:
            self._add(stage)
        self.default = [stage for stage in self.values() if stage.target == "all"]

    def _add(self, stage: Stage) -> None:
        if stage.name not in self:
            for earlier in (*map(self.makers.__getitem__, stage.inputs), *stage.extras):
                self._add(earlier)
            self[stage.name] = stage

    def with_descendants(self, stages: Iterable[Stage]) -> list[Stage]:
        chosen, found = set(stages), list[Stage]()
        for stage in self.values():
            if stage in chosen or any(self.makers[path] in found for path in stage.inputs):
                found.append(stage)
        return found
