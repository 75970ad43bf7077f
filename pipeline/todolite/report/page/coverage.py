"""Which to-dos each kind of label and each source reaches, and how the sources overlap."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from todolite.store import Store

MAX_SOURCES = 16  # of one stage

_BY_TODO = "(SELECT description, list, source FROM {}) JOIN numbered USING (description, list)"
_BY_DESCRIPTION = "{} JOIN numbered ON text = description"
_BY_COMPLETION = """(SELECT DISTINCT text, source FROM {})
    JOIN (SELECT description, list, completion FROM completions) ON text = completion
    JOIN numbered USING (description, list)"""
# Each stage's labels, and how they meet the to-dos.
STAGES = {
    "facets": ("facets", _BY_TODO),
    "completions": ("completions", _BY_TODO),
    "commonsense": ("commonsense", _BY_COMPLETION),
    "frames": ("frames", _BY_COMPLETION),
    "lists": ("lists", _BY_TODO),
    "topics": ("topics", _BY_DESCRIPTION),
    "parse": ("(FROM parsed SEMI JOIN todos ON text = description)", _BY_DESCRIPTION),
}
_NUMBERED = """
CREATE OR REPLACE TABLE numbered AS SELECT row_number() OVER () - 1 AS todo, description, list FROM todos
"""
_PARSED = "todos SEMI JOIN parsed ON text = description"
_COMPLETED = "todos SEMI JOIN completions USING (description, list)"
_OF_COMPLETIONS = "completions SEMI JOIN ({}) ON text = completion"
# For each kind of label but the facets: the to-dos that could have one, and the rows that give one.
_KINDS = {
    "completion": (_PARSED, "completions"),
    "need": (_COMPLETED, _OF_COMPLETIONS.format("FROM commonsense WHERE relation = 'xNeed'")),
    "intent": (_COMPLETED, _OF_COMPLETIONS.format("FROM commonsense WHERE relation = 'xIntent'")),
    "frame": (_COMPLETED, _OF_COMPLETIONS.format("FROM frames")),
}


class KindCoverage(NamedTuple):
    kind: str
    todos: int
    missed: int  # of those that could have one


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


def coverage_by_kind(store: Store, facets: Sequence[str]) -> list[KindCoverage]:
    columns = {facet: facet.replace('"', '""') for facet in facets}
    kinds = _KINDS | {facet: ("todos", f'facets WHERE len("{name}") > 0') for facet, name in columns.items()}
    return [
        KindCoverage(
            kind,
            store.count(f"todos SEMI JOIN (FROM {labels}) USING (description, list)"),
            store.count(f"(FROM {eligible}) ANTI JOIN (FROM {labels}) USING (description, list)"),
        )
        for kind, (eligible, labels) in kinds.items()
    ]


def coverage_by_stage(store: Store) -> dict[str, StageCoverage]:
    store.run(_NUMBERED)
    coverage = {stage: _cover(store, stage) for stage in STAGES}
    store.run("DROP TABLE numbered")
    return coverage


def _cover(store: Store, stage: str) -> StageCoverage:
    (labels, join), todos = STAGES[stage], store.count("numbered")
    sizes = store.run(f"SELECT source, count(*) FROM {labels} GROUP BY 1 ORDER BY 2 DESC, 1")
    total = SourceCoverage(stage, "", sum(size for _, size in sizes), np.zeros(todos, bool))
    sources = [SourceCoverage(stage, name, size, np.zeros(todos, bool)) for name, size in sizes[:MAX_SOURCES]]
    for chunk in store.tables(f"SELECT todo, source FROM {join.format(labels)}"):
        total.reaches[chunk["todo"].to_numpy()] = True
        for source in sources:
            source.reaches[chunk["todo"].filter(pc.equal(chunk["source"], source.name)).to_numpy()] = True
    sources.sort(key=lambda each: -each.todos)
    return StageCoverage(total, sources, len(sizes) - len(sources))
