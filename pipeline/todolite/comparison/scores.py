"""Score several models on the same to-dos, so that each gain is a paired difference."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from todolite.comparison.histories import History
from todolite.comparison.intervals import MIN_CLUSTERS, Estimate, estimate, runs
from todolite.comparison.jobs import BY_LIST, JOBS
from todolite.comparison.remembering import RememberingEncoder
from todolite.core.progress import progress

BETTER, WORSE, UNCLEAR, TOO_FEW = "better", "worse", "no clear difference", "too few to tell"
MIN_SCORED = 30  # to-dos, for any finding but the last

Outcomes = dict[str, list[np.ndarray]]  # by job, each owner's


class Result(NamedTuple):
    score: Estimate
    gain: Estimate  # over the rival
    outcomes: int  # the to-dos or the lists that were scored
    finding: str

    def columns(self) -> dict[str, float]:
        names = "score", "low", "high", "gain", "gain_low", "gain_high"
        return dict(zip(names, (*self.score, *self.gain), strict=True))


class Comparison(NamedTuple):
    histories: Sequence[History]
    outcomes: dict[str, Outcomes]  # by model

    @property
    def todos(self) -> int:
        return sum(len(each.scored) for each in self.histories)

    def of_owner(self, at: int) -> "Comparison":
        own = {name: {job: [each[job][at]] for job in JOBS} for name, each in self.outcomes.items()}
        return Comparison([self.histories[at]], own)

    def results(self, model: str, rival: str) -> dict[str, Result]:
        """Return the result of each job that has anything to score."""
        own, other = self.outcomes[model], self.outcomes[rival]
        return {job: self._result(job, own[job], other[job]) for job in JOBS if any(map(len, own[job]))}

    def _result(self, job: str, own: list[np.ndarray], other: list[np.ndarray]) -> Result:
        gains = [mine.astype(float) - theirs for mine, theirs in zip(own, other, strict=True)]
        count, is_by_list = sum(map(len, own)), job in BY_LIST
        scores, gains = (
            np.split(np.concatenate(each), count) if is_by_list else runs(each) for each in (own, gains)
        )
        # A continuity correction, without which four answers that differ could decide a verdict.
        slack = 1 / count if own[0].dtype == bool and any(each.any() for each in gains) else 0
        gain = Estimate(0.0, 0.0, 0.0) if own is other else estimate(gains, -1.0, slack)
        if (self.todos if is_by_list else count) < MIN_SCORED or len(gains) < MIN_CLUSTERS:
            finding = TOO_FEW
        else:
            finding = BETTER if gain.low > 0 else WORSE if gain.high < 0 else UNCLEAR
        return Result(estimate(scores, 0.0), gain, count, finding)


def run_jobs(histories: Sequence[History], model: RememberingEncoder) -> Outcomes:
    outcomes: Outcomes = {job: [] for job in JOBS}
    for history in progress(histories, "scoring", "owners"):
        model.prepare(history)
        for name, job in JOBS.items():
            outcomes[name].append(job(history, model))
    return outcomes
