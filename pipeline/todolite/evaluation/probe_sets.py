"""The labelled data that probes run on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.core.normalise import DEFAULT_LIST, normalise, normalise_list
from todolite.corpus.public import read_landes, read_latte
from todolite.evaluation.tasks import ProbeSet, Task
from todolite.params import Params
from todolite.readers.tables.column_names import LIST_NAMES, is_among
from todolite.readers.tables.formats import read_columns
from todolite.readers.tables.rows import read_labelled
from todolite.resources.public_data import public_file
from todolite.starter.labelled import LABELLED
from todolite.todos.trained_on import TrainedOn

INTENT_SHARES = (0.8, 0.1)
MIN_USER_ROWS, MIN_TESTED = 20, 10
FLATTERED = " (flattered: learnt as the list)"


def probe_sets(params: Params, trained_on: TrainedOn | None = None) -> Iterator[ProbeSet]:
    """Yield the sets that `params` name. `trained_on` is the record of the encoder that they will score."""
    for name, read in (("landes", landes_set), ("ms-latte", latte_set)):
        if name in params.probe.datasets:
            yield read(public_file(name, params.data.folder))
    for table in params.probe.tables:
        own = user_set(Path(table.file), table.labels, params.ingest.columns)
        yield with_fair_tests(own, trained_on, params.ingest.list_column)
    if "starter" in params.probe.datasets:
        yield starter_set(LABELLED)


def landes_set(path: Path) -> ProbeSet:
    descriptions, intents = zip(*read_landes(path), strict=True)
    tasks = [Task("intent", intents, shares=INTENT_SHARES)]
    return ProbeSet("landes", "human", descriptions, [DEFAULT_LIST] * len(descriptions), tasks)


def latte_set(path: Path) -> ProbeSet:
    rows = read_latte(path)
    tasks = [
        Task("coloc", [row.locations for row in rows], pairs=True),
        Task("cotim", [_most_voted(row.time_votes) for row in rows], pairs=True),
    ]
    descriptions, lists = [row.description for row in rows], [row.list_name for row in rows]
    return ProbeSet("ms-latte", "human", descriptions, lists, tasks, [row.part for row in rows])


def starter_set(path: Path) -> ProbeSet:
    names = ["description", "list", "intent", "urgency", "actionability", "locations", "times"]
    rows = read_columns(path, names)
    column = {name: [row[name] for row in rows] for name in names}
    intents = ["" if intent == "note" else intent for intent in column["intent"]]  # a note has none
    tasks = [
        Task("intent", intents, shares=INTENT_SHARES),
        Task("urgency", column["urgency"], positive="urgent"),
        Task("actionability", column["actionability"]),
        Task("coloc", [cell.split(";") for cell in column["locations"]], pairs=True),
        Task("cotim", [cell.split(";") for cell in column["times"]], pairs=True),
    ]
    return ProbeSet("starter", "model", column["description"], column["list"], tasks)


def user_set(path: Path, label_columns: Sequence[str], named: Sequence[str | None] = (None,) * 3) -> ProbeSet:
    """One classification task per label column. A row with an empty cell sits that task out.

    `named` are the corpus's columns, which the table may have too.
    """
    labelled_rows = read_labelled(str(path), label_columns, "probe.tables", named)
    rows = [
        list(map(normalise, (text, name, *map(row.cells.__getitem__, label_columns))))
        for text, name, row in labelled_rows
    ]
    rows = [row for row in rows if row[0]]
    tasks = [Task(name, [row[at] for row in rows]) for at, name in enumerate(label_columns, 2)]
    for task in tasks:
        labelled = {row[0]: str(label) for row, label in zip(rows, task.labels, strict=True) if label}
        if len(labelled) < MIN_USER_ROWS or not _has_two_classes(labelled.values()):
            raise TodoliteError(
                f"{path}: '{task.name}' needs {MIN_USER_ROWS} distinct labelled to-dos, and two classes with "
                "three each. Label more rows, or take it out of `probe.tables` in params.yaml."
            )
    descriptions, lists = [row[0] for row in rows], [normalise_list(row[1]) for row in rows]
    return ProbeSet(str(path), "user", descriptions, lists, tasks)


def with_fair_tests(todos: ProbeSet, trained_on: TrainedOn | None, list_column: str | None) -> ProbeSet:
    """Test a label that is also the corpus's list only on the to-dos whose lists the encoder never learnt.

    Where those are too few, the task's name says that its score is flattered.
    """

    def fair(task: Task) -> Task:
        labels = {text: str(each) for text, each in zip(todos.descriptions, task.labels, strict=True) if each}
        is_list = is_among(task.name, [list_column] if list_column else LIST_NAMES)
        if not (is_list and trained_on and trained_on.overlaps(labels)):
            return task
        learnt = set(filter(trained_on.may_hold, labels))
        if len(labels) - len(learnt) < MIN_TESTED or not _has_two_classes(map(labels.__getitem__, learnt)):
            return replace(task, name=task.name + FLATTERED)
        return replace(task, learnt=learnt)

    return replace(todos, tasks=list(map(fair, todos.tasks)))


def _has_two_classes(labels: Iterable[str]) -> bool:
    return sum(size >= 3 for size in Counter(labels).values()) >= 2


def _most_voted(votes: Mapping[str, int]) -> list[str]:
    needed = max(2, *votes.values(), 0)
    return [label for label, count in votes.items() if count >= needed]
