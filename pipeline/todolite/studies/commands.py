"""How well a system searches, finds duplicates and suggests lists. Each measure is resampled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from sklearn.metrics import average_precision_score

from todolite.core.catch_alls import CATCH_ALLS
from todolite.core.grouping import grouped
from todolite.corpus.public import LatteTask
from todolite.evaluation.measures import MIN_VOTES
from todolite.evaluation.resampling import draws, resampled_mean
from todolite.starter.users.invented import Query, Todo, User, filing_trials, todos_of
from todolite.studies.systems import Commands, System
from todolite.todos.suggest.lists import MIN_CONFIDENCE

# What a person would type for those of MS-LaTTE's places whose names are not plain words.
PLACE_QUERIES = {
    "autorepair": "auto repair",
    "beautysalon": "beauty salon",
    "carwash": "car wash",
    "drycleaning": "dry cleaning",
    "gasstation": "gas station",
    "govtoffice": "government office",
    "hairsalon": "hair salon",
    "home_garden": "home and garden",
    "movtheater": "movie theater",
    "musicstore": "music store",
    "officesupply": "office supplies",
    "partysupply": "party supplies",
    "petsupply": "pet supplies",
    "postoffice": "post office",
    "sportinggoods": "sporting goods",
    "taxservice": "tax service",
}
MIN_RELEVANT = 3
SIMULATED_USERS, LISTS_EACH, KNOWN_EACH, NEW_EACH = 100, 6, 5, 3

Trial = tuple[list[Todo], list[Todo]]


def on_users(system: System, users: Sequence[User]) -> dict[str, np.ndarray]:
    precisions = grouped(each for user in users for each in _searched(system, todos_of([user]), user.queries))
    found = [(system.duplicates(todos_of([user])), user.duplicates) for user in users]
    right, claimed, real = (draws(len(users)) @ [(len(a & b), len(a), len(b)) for a, b in found]).T
    return {
        **{f"search by {kind}": resampled_mean(np.array(each)) for kind, each in precisions.items()},
        "duplicates, F1": 2 * right / (claimed + real),
        "duplicates, precision": right / claimed.clip(min=1),
        **_filed(system, [[*filing_trials(user)] for user in users]),
    }


def on_latte(system: System, tasks: Sequence[LatteTask]) -> dict[str, np.ndarray]:
    """MS-LaTTE has no users, so each is made of a few of its lists."""
    todos, at_place = [(task.description, task.list_name) for task in tasks], defaultdict(set)
    for row, task in enumerate(tasks):
        for place in (place for place, votes in task.place_votes.items() if votes >= MIN_VOTES):
            at_place[PLACE_QUERIES.get(place, place)].add(row)
    queries = [Query("place", text, rows) for text, rows in at_place.items() if len(rows) >= MIN_RELEVANT]
    precisions = [precision for _, precision in _searched(system, todos, queries)]
    scores = {"search by place": resampled_mean(np.array(precisions))}
    trials = [[trial] for trial in _simulated_users(todos)]
    return scores | (_filed(system, trials) if trials else {})


def _searched(system: System, todos: Sequence[Todo], queries: Sequence[Query]) -> Iterator[tuple[str, float]]:
    """Each query's kind and average precision."""
    for query, scores in zip(queries, system.search(todos, [query.text for query in queries]), strict=True):
        truth = [row in query.relevant for row in range(len(todos))]
        yield query.kind, average_precision_score(truth, scores)


def _filed(system: System, trials_by_user: Sequence[Iterable[Trial]]) -> dict[str, np.ndarray]:
    counts = np.zeros((len(trials_by_user), 4))
    for user, trials in enumerate(trials_by_user):
        for known, new in trials:
            answers = system.file(known, [text for text, _ in new])
            for (name, confidence), (_, truth) in zip(answers, new, strict=True):
                is_right, is_sure = name == truth, confidence >= MIN_CONFIDENCE
                counts[user] += 1, is_right, is_sure, is_right and is_sure
    asked, right, sure, right_and_sure = (draws(len(counts)) @ counts).T
    scores = {"list": right / asked}
    if isinstance(system, Commands):  # a peer never abstains
        scores |= {"list, answered": sure / asked, "list, right if answered": right_and_sure / sure.clip(1)}
    return scores


def _simulated_users(todos: Sequence[Todo]) -> Iterator[Trial]:
    on_list, random = grouped((todo[1], todo) for todo in dict.fromkeys(todos)), np.random.default_rng(0)
    usable = [own for name, own in on_list.items() if len(own) > KNOWN_EACH and name not in CATCH_ALLS]
    for _ in range(SIMULATED_USERS if len(usable) > 1 else 0):
        lists = [usable[at] for at in random.permutation(len(usable))[:LISTS_EACH]]
        drawn = [[own[at] for at in random.permutation(len(own))[: KNOWN_EACH + NEW_EACH]] for own in lists]
        known = [todo for own in drawn for todo in own[:KNOWN_EACH]]
        yield known, [todo for own in drawn for todo in own[KNOWN_EACH:]]
