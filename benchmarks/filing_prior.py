"""Fit how owners' weights are spread on the tuning lists, and write that to todos/filing/prior.tsv.

python benchmarks/filing_prior.py DATA/lists models/encoder
"""

import sys
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from dated_lists import COLUMNS, tracker, tuning_projects

from todolite.core.catch_alls import CATCH_ALLS
from todolite.evaluation.real_lists import TUNED_TASKS, read_lists
from todolite.starter.users.invented import read_users, todos_of
from todolite.starter.users.validation import VALIDATION_USERS
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.filing import choice
from todolite.todos.filing.owner import Owner
from todolite.todos.memory import Memory
from todolite.todos.rows import Row

# Software projects are most of the cases, and would otherwise drown the other kinds.
RARE_KINDS, RARE_WEIGHT = ("tracker", "things", "invented", "small", "people", "runs", "prefixed"), 2.5
ROUNDS, STEPS = 3, 10
SHRINKAGE = 0.15  # of the correlations, towards 0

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
        if lag == 15:
            yield f"prefixed {user}", with_prefixes(rows[: size // 4], random), "list", -1
    tasks = tracker(folder).loc[: TUNED_TASKS - 1]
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
        yield from ((f"small {at} {draw}", few_lists(rows, random), "list", -1) for draw in range(3))
        yield f"people {at}", in_runs(rows.sample(frac=1, random_state=at), random), "list", 0


def in_runs(rows: pd.DataFrame, random: Random) -> pd.DataFrame:
    """Reorder an owner's to-dos so that those of a list often come in a row, as people write them."""
    lists, left, order, stay = rows.list.tolist(), list(range(1, len(rows))), [0], random.uniform(0.2, 0.8)
    while left:
        same = [place for place, at in enumerate(left[:60]) if lists[at] == lists[order[-1]]]
        order.append(left.pop(same[0] if same and random.random() < stay else 0))
    return rows.iloc[order]


def few_lists(rows: pd.DataFrame, random: Random) -> pd.DataFrame:
    """Keep a few of an owner's lists, and one to-do of each other, which then belongs on none."""
    kept = rows.list.isin(random.sample(sorted(set(rows.list)), random.randint(2, 4)))
    strays = rows[~kept].sample(frac=1, random_state=random.randrange(1000)).drop_duplicates("list")
    return pd.concat([rows[kept], strays])


def with_prefixes(rows: pd.DataFrame, random: Random) -> pd.DataFrame:
    """Open some of an owner's titles with a short form of their list's name, as teams write them."""
    share, titles = random.uniform(0.2, 0.8), zip(rows.description, rows.list, strict=True)
    return rows.assign(
        description=[f"{name[:2]}{name[-2:]}: " * (random.random() < share) + text for text, name in titles]
    )


def trials(rows: pd.DataFrame, column: str, lag: int, memory: Memory) -> list[choice.Trial]:
    todos = zip(rows.description, rows.list, strict=True)
    own = [Row(*todo, added=at if lag >= 0 else 0) for at, todo in enumerate(todos, 1)]
    Owner(own, rows[column].astype(str).str.lower().tolist(), memory, column == "list").rank([len(own) - 1])
    return memory.rankers.popitem()[1].trials(lag)


def fitted(owners: list[list[choice.Trial]], shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find the mean and the covariance of the owners' weights, by expectation maximisation."""
    mean, covariance = choice.USUAL.weights, np.eye(len(choice.FEATURES)) / 2
    for _ in range(ROUNDS):
        prior = choice.Belief(mean.astype(np.float32), np.linalg.inv(covariance))
        beliefs = [choice.adapted(own, prior) for own in owners]
        # What each owner's trials say without the prior, so that the steps need not go through them again.
        curvatures = np.array([each.precision - prior.precision for each in beliefs])
        pulls = np.array([each.precision @ each.weights - prior.precision @ mean for each in beliefs])
        for _ in range(STEPS):
            precision = np.linalg.inv(covariance)
            doubts = np.linalg.inv(curvatures + precision)
            weights = np.einsum("oij,oj->oi", doubts, pulls + precision @ mean)
            mean = np.average(weights, 0, shares)
            covariance = np.cov(weights.T, aweights=shares, bias=True) + np.average(doubts, 0, shares)
    return mean, (1 - SHRINKAGE) * covariance + SHRINKAGE * np.diag(covariance.diagonal())


def main(folder: Path, model: Path) -> None:
    memory = Memory(CalibratedEncoder.load(model), {})
    owners = {name: trials(*case, memory) for name, *case in cases(folder)}
    shares = np.array([RARE_WEIGHT if name.startswith(RARE_KINDS) else 1 for name in owners])
    table = pd.DataFrame(np.column_stack(fitted(list(owners.values()), shares)), choice.FEATURES)
    header = ["usual", *choice.FEATURES]
    table.to_csv(choice.PRIOR_FILE, sep="\t", float_format="%.4f", header=header, index_label="feature")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
