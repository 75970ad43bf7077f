"""Put a comparison into words: a line for each job, and which model to ship."""

from collections.abc import Mapping
from typing import NamedTuple

from todolite.comparison.histories import History
from todolite.comparison.jobs import BY_LIST, JOBS
from todolite.comparison.remembering import RememberingEncoder
from todolite.comparison.scores import BETTER, MIN_SCORED, TOO_FEW, WORSE, Comparison, Result


class Choice(NamedTuple):
    model: str
    sentence: str


def job_lines(comparison: Comparison, model: str, rival: str) -> dict[str, str]:
    """Return each job's finding, with its figures if there are any."""
    results = comparison.results(model, rival)
    return {job: _line(job, results[job]) if job in results else TOO_FEW for job in JOBS}


def choose(comparison: Comparison, folders: Mapping[str, str], keep: str) -> Choice:
    """Choose among models, each given with its folder. The first is in use, and `keep` says to keep it.

    A model displaces the best so far if it is better at some job, and at none worse than that or the first.
    """
    first, *challengers = folders
    best, won, lost = first, "", ""
    for model in challengers:
        results = comparison.results(model, best)
        better, worse = (jobs_with(results, finding) for finding in (BETTER, WORSE))
        name, other = folders[model], folders[best]
        # Two losses that are each unclear can add up to a clear one.
        behind = jobs_with(comparison.results(model, first), WORSE)
        if better and not worse and behind:
            lost = f"{name} is better than {other} at {better}, but worse than {folders[first]} at {behind}."
        elif better and not worse:
            best, won, lost = model, f"Ship {name}: it beats {other} at {better}, and is worse at no job.", ""
        elif better:
            lost = f"{name} is better than {other} at {better}, but worse at {worse}."
        elif worse:
            lost = f"{name} is worse than {other} at {worse}, and better at no job."
        elif all(each.finding == TOO_FEW for each in results.values()):
            lost = f"Too few to tell whether {name} beats {other}: that takes {MIN_SCORED} new to-dos."
        else:
            lost = f"{name} is not clearly better than {other} at any job."
    return Choice(best, f"{lost} {won or keep}".strip())


def jobs_with(results: Mapping[str, Result], finding: str) -> str:
    """Name the jobs with that finding, as in "filing, search and neighbours"."""
    jobs = [job for job, result in results.items() if result.finding == finding]
    return " and ".join(filter(None, (", ".join(jobs[:-1]), *jobs[-1:])))


def describe_todos(comparison: Comparison) -> str:
    owners, kind = len(comparison.histories), "held-out" if drawn_at_random(comparison) else "newest"
    return f"{comparison.todos:,} {kind} to-dos" + (f" of {owners:,} owners" if owners > 1 else "")


def drawn_at_random(comparison: Comparison) -> list[str]:
    """Return a caveat if some of the to-dos were not chosen by date."""
    if not (count := sum(each.at_random for each in comparison.histories)):
        return []
    which = "The to-dos" if count == comparison.todos else f"{count:,} of the to-dos"
    return [
        f"{which} were drawn at random, for want of dates that set them apart. "
        "That flatters a model that learnt their lists."
    ]


def without_memorised(
    histories: list[History], models: Mapping[str, RememberingEncoder]
) -> tuple[list[History], list[str]]:
    """Mark the to-dos that the models in these folders were trained on, and return caveats that say so."""
    caveats = []
    if unrecorded := " or ".join(folder for folder, model in models.items() if not model.trained_on):
        caveats.append(
            f"There is no record of what {unrecorded} learnt: if it was these to-dos, they flatter it."
        )
    for folder, model in models.items():
        texts = {todo.description for each in histories for todo in each.scored}
        if (record := model.trained_on) and record.overlaps(texts):
            count = sum(record.may_hold(todo.description) for each in histories for todo in each.scored)
            histories = [each.marked(record.may_hold) for each in histories]
            caveats.append(f"{count:,} to-dos are not scored, since {folder} may have been trained on them.")
    return [each for each in histories if each.scored], caveats


def _line(job: str, result: Result) -> str:
    (score, *_), (gain, low, high), count, finding = result
    return (
        f"{finding}, {score:.3f} against {score - gain:.3f} (gain {gain:+.3f}, 95% interval {low:+.3f} to "
        f"{high:+.3f}, on {count:,} {'lists' if job in BY_LIST else 'to-dos'})"
    )
