"""Score the encoders and their rivals on to-dos that nothing was trained on, and say which to ship."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from todolite.core.hashing import content_hash
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.params import Baseline, Params
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import BEFORE_LISTS, ENCODER, FAST, FILINGS, HELD_OUT, LIST_SCORES, VERDICT

if TYPE_CHECKING:
    from todolite.comparison.remembering import RememberingEncoder


def run(job: Job) -> None:
    from todolite.comparison.scores import Comparison
    from todolite.comparison.verdict import without_memorised
    from todolite.evaluation.owners import history_groups
    from todolite.evaluation.run_verdict import RIVAL, TRAINED, Run, score_table, verdict
    from todolite.evaluation.stand_ins import StandIn, character_tfidf
    from todolite.report.list_scores import list_metrics

    params, groups, caveats = job.params, {}, {}
    own, learnt_lists = _own_folders(params), content_hash(ENCODER) != content_hash(BEFORE_LISTS)
    found = history_groups(job.store(FILINGS, HELD_OUT), params.evaluate)
    models = _models(params) if found else {}
    for group, histories in found.items():
        histories, caveats[group] = without_memorised(histories, {own[name]: models[name] for name in own})
        known = [todo.description for each in histories for todo in each.known]
        groups[group] = Comparison.run(histories, models | {"TF-IDF": StandIn(character_tfidf(known))})
    job.write(LIST_SCORES, scores := score_table(groups))
    folders = own | {RIVAL: BEFORE_LISTS.as_posix(), TRAINED: ENCODER.as_posix()}
    said = verdict(
        groups, caveats, Run(folders, bool(params.ingest.files), learnt_lists, params.evaluate.hold_out)
    )
    job.draft(VERDICT).write_text(json.dumps(said | list_metrics(scores), indent=1) + "\n")


def _models(params: Params) -> "dict[str, RememberingEncoder]":
    from todolite.comparison.remembering import RememberingEncoder
    from todolite.evaluation.list_scores import BASE
    from todolite.evaluation.run_verdict import RIVAL, TRAINED
    from todolite.evaluation.stand_ins import StandIn
    from todolite.model.pretrained import FrozenEncoder

    folders = {TRAINED: ENCODER, RIVAL: BEFORE_LISTS, "fast": FAST, **_own_folders(params)}
    models = {name: RememberingEncoder.load(str(folder)) for name, folder in folders.items()}
    if models[RIVAL].fingerprint == models[TRAINED].fingerprint:  # so that it is scored once
        models[RIVAL] = models[TRAINED]
    for each in (Baseline(name=BASE, model=params.encoder.base), *params.evaluate.models):
        if each.name not in models:
            frozen = FrozenEncoder(
                pretrained_folder(each.model, "evaluate.models"), params.encoder.max_tokens
            )
            models[each.name] = StandIn(partial(frozen.embed, pooling=each.pooling))
    return models


def _own_folders(params: Params) -> dict[str, str]:
    """Return the todolite folders among `evaluate.models`, by name."""
    return {each.name: each.model for each in params.evaluate.models if _is_exported(Path(each.model))}


def _is_exported(folder: Path) -> bool:
    config = folder / "config.json"
    return config.is_file() and b'"format_version"' in config.read_bytes()


def _needs(params: Params) -> Needs:
    own, models = _own_folders(params), enumerate(params.evaluate.models)
    pretrained = {f"evaluate.models.{at}": each.model for at, each in models if each.name not in own}
    return Needs(
        {"evaluate.tables": params.evaluate.tables, "evaluate.models": list(own.values())},
        {"encoder.base": params.encoder.base, **pretrained},
    )


def _check(params: Params) -> None:
    for name in params.evaluate.tables:
        from todolite.evaluation.owners import table_filings

        table_filings(Path(name))
    for folder in _own_folders(params).values():
        from todolite.encoder.encoder import Encoder

        Encoder.load(folder)


STAGE = Stage(
    run,
    inputs=(FILINGS, HELD_OUT, ENCODER, BEFORE_LISTS, FAST),
    outputs=(LIST_SCORES, VERDICT),
    sections=("evaluate", "encoder", "ingest"),
    needs=_needs,
    check=_check,
    metrics=(VERDICT,),
)
