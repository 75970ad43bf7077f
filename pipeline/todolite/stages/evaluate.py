"""Score the encoders and their base on lists that nothing was trained on."""

import json
from functools import partial
from pathlib import Path

from todolite.engine.job import Job
from todolite.engine.needs import Needs, listed_models
from todolite.engine.stage import Stage
from todolite.params import Baseline, Params
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import ENCODER, FAST, FILINGS, HELD_OUT, LIST_SCORES, VERDICT


def run(job: Job) -> None:
    from todolite.encoder.encoder import Encoder
    from todolite.evaluation.list_measures import Embed
    from todolite.evaluation.list_scores import BASE, list_scores, verdict
    from todolite.evaluation.owners import owner_groups
    from todolite.model.pretrained import FrozenEncoder
    from todolite.report.list_scores import list_metrics

    params = job.params
    encoders: dict[str, Embed] = {"todolite": Encoder.load(ENCODER).encode, "fast": Encoder.load(FAST).encode}
    for each in (Baseline(name=BASE, model=params.encoder.base), *params.evaluate.models):
        frozen = FrozenEncoder(pretrained_folder(each.model, "evaluate.models"), params.encoder.max_tokens)
        encoders[each.name] = partial(frozen.embed, pooling=each.pooling)
    scores = list_scores(owner_groups(job.store(FILINGS, HELD_OUT), params.evaluate.tables), encoders)
    job.write(LIST_SCORES, scores)
    sentence = verdict(scores, bool(params.ingest.files), params.evaluate.hold_out)
    job.draft(VERDICT).write_text(json.dumps({"verdict": sentence, **list_metrics(scores)}, indent=1) + "\n")


def _check_tables(params: Params) -> None:
    for name in params.evaluate.tables:
        from todolite.evaluation.owners import table_owners

        table_owners(Path(name))


STAGE = Stage(
    run,
    inputs=(FILINGS, HELD_OUT, ENCODER, FAST),
    outputs=(LIST_SCORES, VERDICT),
    sections=("evaluate", "encoder", "ingest"),
    needs=lambda params: Needs(
        {"evaluate.tables": params.evaluate.tables},
        {"encoder.base": params.encoder.base, **listed_models(params, "evaluate")},
    ),
    check=_check_tables,
    metrics=(VERDICT,),
)
