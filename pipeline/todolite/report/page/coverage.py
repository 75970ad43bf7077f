"""Which to-dos each label source reaches, and how the sources overlap."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from todolite.output.columns import commonest
from todolite.report.page.results import Results, todo_keys

MAX_SOURCES = 16  # of one stage


@dataclass(frozen=True)
class SourceCoverage:
    stage: str
    name: str
    labels: int
    reaches: np.ndarray  # a flag for each to-do

    @property
    def todos(self) -> int:
        return int(np.count_nonzero(self.reaches))

    def shared_with(self, other: "SourceCoverage") -> int:
        return int(np.count_nonzero(self.reaches & other.reaches))


@dataclass(frozen=True)
class StageCoverage:
    total: SourceCoverage
    sources: list[SourceCoverage]
    left_out: int  # smaller sources that are in the total only


def coverage_by_stage(results: Results) -> dict[str, StageCoverage]:
    todos, completions = results.todos, results.completions
    todo_of_completion = pc.index_in(todo_keys(completions), todo_keys(todos))
    todo_of_facets = pc.index_in(todo_keys(results.facets), todo_keys(todos))

    def source(stage: str, name: str, labels: pa.Table) -> SourceCoverage:
        if stage == "parse":
            rows = pc.indices_nonzero(pc.is_in(todos["description"], labels["text"]).combine_chunks())
        elif stage in ("completions", "facets"):
            rows = labels["todo"]
        else:
            rows = todo_of_completion.filter(pc.is_in(completions["completion"], labels["text"]))
        reaches = np.zeros(len(todos), bool)
        reaches[rows.drop_null().to_numpy()] = True
        return SourceCoverage(stage, name, len(labels), reaches)

    def cover(stage: str, labels: pa.Table) -> StageCoverage:
        sources = [
            source(stage, name, labels.filter(pc.equal(labels["source"], name)))
            for name, _ in commonest(labels["source"], MAX_SOURCES)
        ]
        sources.sort(key=lambda each: -each.todos)
        left_out = pc.count_distinct(labels["source"]).as_py() - len(sources)
        return StageCoverage(source(stage, "any", labels), sources, left_out)

    parsed = results.parsed.select(["text", "source"])
    tables = {
        "parse": parsed.filter(pc.is_in(parsed["text"], todos["description"])),
        "completions": pa.table({"todo": todo_of_completion, "source": completions["source"]}),
        "commonsense": results.commonsense.select(["text", "source"]),
        "frames": results.frames.select(["text", "source"]),
        # Most of the starter's examples are not in the corpus.
        "facets": pa.table({"todo": todo_of_facets, "source": results.facets["source"]}),
    }
    return {stage: cover(stage, labels) for stage, labels in tables.items()}
