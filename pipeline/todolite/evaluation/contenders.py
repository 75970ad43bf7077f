"""Score a run's encoders and all that stand beside them, each model in a process of its own."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from todolite.comparison.histories import History
from todolite.comparison.remembering import RememberingEncoder
from todolite.comparison.scores import Comparison, Outcomes, run_jobs
from todolite.core.progress import cores
from todolite.core.workers import in_processes
from todolite.params import Baseline

Load = Callable[[], RememberingEncoder]
Groups = Mapping[str, Sequence[History]]


def compare_models(
    groups: Groups, folders: Mapping[str, str], pretrained: Sequence[Baseline], max_tokens: int
) -> dict[str, Comparison]:
    """Compare todolite folders, pretrained models and TF-IDF on each group. A folder is scored once."""
    if not (groups := {group: histories for group, histories in groups.items() if histories}):
        return {}
    by_folder = {folder: partial(RememberingEncoder.load, folder) for folder in folders.values()}
    known = [todo.description for histories in groups.values() for each in histories for todo in each.known]
    loaders: dict[str, Load] = {name: by_folder[folder] for name, folder in folders.items()}
    loaders |= {each.name: partial(_pretrained, each, max_tokens) for each in pretrained}
    loaders["TF-IDF"] = partial(_tfidf, known)
    distinct = list(dict.fromkeys(reversed(loaders.values())))  # the slowest first
    # Each has one thread, so that no score depends on the number of cores.
    results = in_processes((partial(_run, load, groups) for load in distinct), min(cores(), len(distinct)))
    done = dict(zip(distinct, results, strict=True))
    return {
        group: Comparison(histories, {name: done[load][group] for name, load in loaders.items()})
        for group, histories in groups.items()
    }


def _run(load: Load, groups: Groups) -> dict[str, Outcomes]:
    model = load()
    return {group: run_jobs(histories, model) for group, histories in groups.items()}


def _pretrained(baseline: Baseline, max_tokens: int) -> RememberingEncoder:
    # Only the worker that needs them imports torch and scikit-learn.
    from todolite.evaluation.stand_ins import StandIn
    from todolite.model.pretrained import FrozenEncoder
    from todolite.resources.hub import pretrained_folder

    frozen = FrozenEncoder(pretrained_folder(baseline.model, "evaluate.models"), max_tokens)
    return StandIn(partial(frozen.embed, pooling=baseline.pooling))


def _tfidf(texts: Sequence[str]) -> RememberingEncoder:
    from todolite.evaluation.stand_ins import StandIn, character_tfidf

    return StandIn(character_tfidf(texts))
