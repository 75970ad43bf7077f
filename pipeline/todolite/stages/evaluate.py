"""Score the encoders and their rivals on to-dos that nothing was trained on, and say which to ship."""

import json
from pathlib import Path

from todolite.core.hashing import content_hash
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.params import Baseline, Params
from todolite.stages.paths import BEFORE_LISTS, ENCODER, FAST, FILINGS, HELD_OUT, LIST_SCORES, VERDICT


def run(job: Job) -> None:
    from todolite.comparison.remembering import RememberingEncoder
    from todolite.comparison.verdict import without_memorised
    from todolite.evaluation.contenders import compare_models
    from todolite.evaluation.owners import history_groups
    from todolite.evaluation.run_verdict import BASE, RIVAL, TRAINED, Run, score_table, verdict
    from todolite.report.list_scores import list_metrics

    params, own = job.params, _own_folders(job.params)
    groups, caveats = history_groups(job.store(FILINGS, HELD_OUT), params.evaluate), {}
    in_use = {folder: RememberingEncoder.load(folder) for folder in own.values()}
    for group, histories in groups.items():
        groups[group], caveats[group] = without_memorised(histories, in_use)

    learnt = _lists_learnt()
    ours = {TRAINED: ENCODER, RIVAL: BEFORE_LISTS if learnt else ENCODER, "fast": FAST}
    pretrained = [Baseline(name=BASE, model=params.encoder.base)]
    pretrained += (each for each in params.evaluate.models if each.name not in own)
    folders = {name: str(folder) for name, folder in ours.items()} | own
    compared = compare_models(groups, folders, pretrained, params.encoder.max_tokens)
    job.write(LIST_SCORES, scores := score_table(compared))

    shippable = own | {RIVAL: BEFORE_LISTS.as_posix(), TRAINED: ENCODER.as_posix()}
    this_run = Run(shippable, bool(params.ingest.files), learnt, params.evaluate.hold_out)
    said = verdict(compared, caveats, this_run) | list_metrics(scores)
    job.draft(VERDICT).write_text(json.dumps(said, indent=1) + "\n")


def _lists_learnt() -> str | None:
    """Name the lists that the encoder learnt after its rival was saved."""
    from todolite.encoder.folder import TRAINED_ON
    from todolite.evaluation.run_verdict import OWN_LISTS, STARTER_LISTS
    from todolite.todos.trained_on import TrainedOn

    if content_hash(ENCODER) == content_hash(BEFORE_LISTS):
        return None
    return STARTER_LISTS if TrainedOn.parse((ENCODER / TRAINED_ON).read_bytes()).is_empty else OWN_LISTS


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
