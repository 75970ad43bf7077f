"""Fit the ranker's usual weights on the tuning lists, and write them to todos/filing/weights.yaml.

python benchmarks/filing_weights.py DATA/lists models/encoder
"""

import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from dated_lists import COLUMNS, TRACKER_TUNED_ON, tracker, tuning_projects
from ruamel.yaml import YAML

from todolite.core.catch_alls import CATCH_ALLS
from todolite.evaluation.real_lists import read_lists
from todolite.starter.users.invented import read_users, todos_of
from todolite.starter.users.validation import VALIDATION_USERS
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.filing import choice
from todolite.todos.filing.owner import Owner
from todolite.todos.memory import Memory
from todolite.todos.rows import Row

Case = tuple[str, pd.DataFrame, str, int]  # a name, an owner's rows, the column of labels, and a lag


def cases(folder: Path) -> Iterator[Case]:
    """Yield owners of many sizes: with their order, with a gap before each to-do, and undated."""
    random, sizes = Random(0), cycle([250, 1000, 500, 1500, 120])
    for (user, rows), size, lag in zip(
        tuning_projects(folder).items(), sizes, cycle([15, -1, 63, -1]), strict=False
    ):
        yield f"project {user}", rows[:size], "list", 0
        yield f"later {user}" if lag > 0 else f"undated {user}", rows[:size], "list", lag
        yield f"runs {user}", in_runs(rows[: size // 4], random), "list", 0
    tasks = tracker(folder).loc[: TRACKER_TUNED_ON - 1]
    for size in (800, 1600, 2300, len(tasks)):
        yield f"tracker {size}", tasks[:size], "list", 0
    for column in COLUMNS:
        yield from ((f"fill {column} {size}", tasks[:size], column, 15) for size in (1500, len(tasks)))
    for user, rows in read_lists(folder, "tune").query("kind != 'projects'").groupby("user"):
        yield from (
            (f"things {user} {at}", rows.sample(frac=0.9, random_state=at), "list", -1) for at in range(3)
        )
    for at, user in enumerate(read_users(VALIDATION_USERS)):
        rows = pd.DataFrame(todos_of([user]), columns=["description", "list"]).drop_duplicates("description")
        rows = rows[~rows.list.isin(CATCH_ALLS)]
        yield f"invented {at}", rows, "list", -1
        yield f"people {at}", in_runs(rows.sample(frac=1, random_state=at), random), "list", 0


def in_runs(rows: pd.DataFrame, random: Random) -> pd.DataFrame:
    """Reorder an owner's to-dos so that those of a list often come in a row, as people write them."""
    lists, left, order, stay = rows.list.tolist(), list(range(1, len(rows))), [0], random.uniform(0.2, 0.8)
    while left:
        same = [place for place, at in enumerate(left[:60]) if lists[at] == lists[order[-1]]]
        order.append(left.pop(same[0] if same and random.random() < stay else 0))
    return rows.iloc[order]


def trials(rows: pd.DataFrame, column: str, lag: int, memory: Memory) -> list[choice.Trial]:
    todos = zip(rows.description, rows.list, strict=True)
    own = [Row(*todo, added=at if lag >= 0 else 0) for at, todo in enumerate(todos, 1)]
    Owner(own, rows[column].astype(str).str.lower().tolist(), memory, column == "list").rank([len(own) - 1])
    return memory.rankers.popitem()[1].trials(lag)


def main(folder: Path, model: Path) -> None:
    memory = Memory(CalibratedEncoder.load(model), {})
    found = [trial for _, *case in cases(folder) for trial in trials(*case, memory)]
    weights = choice.adapted_weights(found, np.zeros_like(choice.USUAL), np.ones_like(choice.USUAL))
    yaml, file = YAML(), Path(choice.__file__).with_name("weights.yaml")
    stored = yaml.load(file)
    for name, weight in zip(choice.FEATURES, weights.tolist(), strict=True):
        stored[name][0] = round(weight, 2)
    yaml.dump(stored, file)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
