from todolite.encoder.encoder import Encoder
from todolite.engine.job import Job
from todolite.model.checkpoint import load_intent_encoder, load_tokenizer
from todolite.stages.paths import ATTENTION, CHECKPOINT, ENCODER, PICTURE, TODOS
from todolite.studies.attention import list_attention
from todolite.studies.peers import transformer
from todolite.studies.tsne import picture


def run(job: Job) -> None:
    encoder, card = load_intent_encoder(CHECKPOINT)
    job.write(ATTENTION, list_attention(job.read(TODOS), encoder, load_tokenizer(CHECKPOINT, card)))
    encoders = {baseline.name: transformer(job, baseline) for baseline in job.params.baselines.models}
    job.write(PICTURE, picture({"todolite": Encoder.load(ENCODER).encode, **encoders}))
