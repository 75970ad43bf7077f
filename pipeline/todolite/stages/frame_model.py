"""Train the frame identifier on FrameNet's annotations."""

from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import FRAME_MODEL


def run(job: Job) -> None:
    from todolite.labels.framenet.annotations import training_targets
    from todolite.labels.framenet.identifier import MAX_TOKENS
    from todolite.labels.framenet.learning import train_identifier
    from todolite.labels.framenet.lexicon import read_lexicon
    from todolite.model.pretrained import FrozenEncoder

    use_nltk_corpora("framenet_v17")
    params, lexicon = job.params.frame_model, read_lexicon()
    encoder = FrozenEncoder(pretrained_folder(params.encoder, "frame_model.encoder"), MAX_TOKENS)
    running_text, exemplars = training_targets(lexicon, params)
    train_identifier(lexicon, running_text, exemplars, encoder, params).save(job.draft(FRAME_MODEL))


STAGE = Stage(
    run,
    outputs=(FRAME_MODEL,),
    sections=("frame_model",),
    needs=lambda params: Needs(
        models={"frame_model.encoder": params.frame_model.encoder}, nltk=["framenet_v17"]
    ),
    shared=True,
)
