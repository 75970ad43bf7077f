"""Weigh the list names, and draw the t-SNE plot."""

from todolite.engine.job import Job
from todolite.engine.needs import Needs, listed_models
from todolite.engine.stage import Stage
from todolite.stages.paths import ATTENTION, CHECKPOINT, ENCODER, PICTURE, TODOS


def run(job: Job) -> None:
    from todolite.encoder.encoder import Encoder
    from todolite.model.checkpoint import load_intent_encoder, load_tokenizer
    from todolite.studies.attention import list_attention
    from todolite.studies.peers import Peers
    from todolite.studies.tsne import tsne_points

    encoder, config = load_intent_encoder(CHECKPOINT)
    job.write(ATTENTION, list_attention(job.read(TODOS), encoder, load_tokenizer(CHECKPOINT, config)))
    peers = Peers(job.params, job.file(TODOS), job.memo)
    encoders = {baseline.name: peers.transformer(baseline) for baseline in job.params.baselines.models}
    job.write(PICTURE, tsne_points({"todolite": Encoder.load(ENCODER).encode, **encoders}))


STAGE = Stage(
    run,
    inputs=(TODOS, CHECKPOINT, ENCODER),
    outputs=(ATTENTION, PICTURE),
    sections=("baselines", "encoder"),
    needs=lambda params: Needs(models=listed_models(params, "baselines")),
    target="studies",
)
