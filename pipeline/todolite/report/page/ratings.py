"""How far each label source can be trusted, by its confidences and by the verdicts on its labels."""

from typing import NamedTuple

from todolite.report.page.corrections import VERDICTS
from todolite.report.page.limits import MAX_ROWS
from todolite.store import Store

MIN_JUDGED = 10  # fewer verdicts say less than a source's confidences do

_CONFIDENCES = """
SELECT source, round(confidence::DOUBLE, 2) AS level, count(*) AS labels FROM completions
WHERE source != 'correction' AND isfinite(confidence) GROUP BY ALL
"""
_BY_SOURCE = f"""
SELECT source, sum(level * labels ORDER BY level) / sum(labels), min(level), arg_min(labels, level),
    sum(labels)
FROM ({_CONFIDENCES}) GROUP BY source
"""
_COUNTS = "count(*) FILTER (verdict = 'right'), count(*)"
_JUDGED = f"SELECT stage, source, {_COUNTS} FROM {VERDICTS} GROUP BY ALL"
_AUDITED = f"SELECT source, {_COUNTS} FROM completion_sample WHERE verdict IS NOT NULL GROUP BY ALL"


class Confidences(NamedTuple):
    mean: float
    lowest: float
    at_lowest: int
    labels: int


class Precision(NamedTuple):
    right: int
    judged: int


class Rating(NamedTuple):
    stage: str
    source: str
    confidences: Confidences | None  # only completions have them
    judged: Precision | None  # by the user
    audited: Precision | None  # by the audit, on public to-dos

    @property
    def score(self) -> float | None:
        """The share of its labels that are right, by the best evidence that there is enough of."""
        for precision in (self.judged, self.audited):
            if precision and precision.judged >= MIN_JUDGED:
                return precision.right / precision.judged
        return self.confidences.mean if self.confidences else None


def rate_sources(store: Store) -> list[Rating]:
    """The sources that have confidences or verdicts, the weakest first, and those with no score last."""
    confidences = {("completions", source): Confidences(*rest) for source, *rest in store.run(_BY_SOURCE)}
    judged = {(stage, source): Precision(*rest) for stage, source, *rest in store.run(_JUDGED)}
    audited = {("completions", source): Precision(*rest) for source, *rest in store.run(_AUDITED)}
    ratings = (
        Rating(*key, confidences.get(key), judged.get(key), audited.get(key))
        for key in sorted({*confidences, *judged})
    )
    return sorted(ratings, key=lambda each: (each.score is None, each.score or 0))[:MAX_ROWS]
