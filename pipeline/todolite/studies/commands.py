"""How well a system searches, finds duplicates, suggests lists and finds topics, with resampled scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score, average_precision_score

from todolite.core.catch_alls import CATCH_ALLS
from todolite.core.grouping import grouped
from todolite.core.hashing import text_hash
from todolite.core.normalise import DEFAULT_LIST
from todolite.corpus.public import LatteTask
from todolite.evaluation.measures import MIN_VOTES
from todolite.evaluation.resampling import RESAMPLES, draws, resampled_mean
from todolite.starter.users.invented import Query, Todo, User, filing_trials, todos_of
from todolite.starter.users.validation import UNRELATED_QUERIES
from todolite.studies.retyping import retyped
from todolite.studies.systems import Commands, System
from todolite.todos.todos import MIN_CONFIDENCE
from todolite.todos.topics import cluster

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
MIN_RELEVANT, RETYPED_ONE_IN = 3, 3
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
    return scores | (_filed(system, trials) if trials else {}) | _goals(system, todos)


def on_lists(system: System, owners: Sequence[Sequence[Todo]]) -> dict[str, np.ndarray]:
    """The mean over the owners. Each one's queries, new to-dos and copies are resampled."""
    scores = grouped(each for todos in owners for each in _on_own_lists(system, todos))
    unfiled = [(text, DEFAULT_LIST) for todos in owners for text, _ in todos]
    return {measure: np.mean(each, 0) for measure, each in scores.items()} | _goals(system, unfiled)


def _on_own_lists(system: System, todos: Sequence[Todo]) -> Iterator[tuple[str, np.ndarray]]:
    """No system sees the lists that it has to find."""
    texts, lists = zip(*todos, strict=True)
    on_list = grouped((name, row) for row, name in enumerate(lists))
    queries = [Query("list", name, set(rows)) for name, rows in on_list.items()]
    unfiled = [(text, DEFAULT_LIST) for text in texts]
    precisions = [each for _, each in _searched(system, unfiled, queries)]
    yield "search by list name", resampled_mean(np.array(precisions))
    if isinstance(system, Commands):  # a peer's cosine is no probability
        for kind, asked_for in (("a list's name", list(on_list)), ("an unrelated query", UNRELATED_QUERIES)):
            yield (
                f"search, over .5 for {kind}",
                resampled_mean(system.search(unfiled, asked_for).max(1) > 0.5),
            )

    halves = grouped((text_hash(todo[0]) % 2, todo) for todo in todos).values()
    outcomes = []
    for known, new in permutations(halves):
        names = {name for _, name in known}
        asked, truth = zip(*(todo for todo in new if todo[1] in names), strict=True)
        answers = system.file(known, asked)
        outcomes += [(name == right, sure) for (name, sure), right in zip(answers, truth, strict=True)]
    is_right, confidences = np.array(outcomes).T
    yield "list", resampled_mean(is_right)
    if isinstance(system, Commands):
        yield "list, answered", resampled_mean(confidences >= MIN_CONFIDENCE)
        for measure, kept in (
            ("if answered", confidences >= MIN_CONFIDENCE),
            ("at .8", abs(confidences - 0.8) < 0.1),
        ):
            if kept.any():
                yield f"list, right {measure}", resampled_mean(is_right[kept])

    agreement = adjusted_mutual_info_score(lists, cluster(system.embed(texts))[0])
    yield "topics", np.full(1 + RESAMPLES, agreement)

    originals, copies = zip(*retyped(todos, len(todos) // RETYPED_ONE_IN), strict=True)
    found = system.duplicates([*todos, *copies])
    is_found = [(at, copy) in found for copy, at in enumerate(originals, len(todos))]
    yield "duplicates, retyped found", resampled_mean(np.array(is_found))
    others = np.bincount([later for _, later in found if later < len(todos)], minlength=len(todos))
    yield "duplicates, other pairs a to-do", resampled_mean(others)


def _goals(system: System, todos: Sequence[Todo]) -> dict[str, np.ndarray]:
    """The share of to-dos that get one, and that get the commonest one."""
    if not isinstance(system, Commands):
        return {}
    goals = system.goals(todos)
    commonest = [goal for goal, _ in Counter(goal for each in goals for goal in each).most_common(1)]
    shares = {
        "offered": list(map(bool, goals)),
        "commonest": [bool(each) and each == commonest for each in goals],
    }
    return {f"goals, {name}": resampled_mean(np.array(each)) for name, each in shares.items()}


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
