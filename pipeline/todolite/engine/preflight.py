"""Make a run fail at its start, and not an hour in."""

from collections.abc import Sequence

from todolite.engine.stage import Stage
from todolite.params import Params


def preflight(stages: Sequence[Stage], params: Params, later: Sequence[Stage] = ()) -> None:
    """Fetch what `stages` need. The run may stop short of `later`, so those are checked with no download."""
    ready = [
        stage
        for stage in (*stages, *later)
        if stage.needs(params).check(params) or stage in stages or not stage.check_opens_models
    ]
    for stage in stages:
        stage.needs(params).fetch(params)
    for stage in ready:
        stage.check(params)
