from todolite.engine.job import Job
from todolite.labels.framenet.annotations import training_targets
from todolite.labels.framenet.identifier import MAX_TOKENS
from todolite.labels.framenet.learning import train_identifier
from todolite.labels.framenet.lexicon import read_lexicon
from todolite.model.pretrained import FrozenEncoder
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import FRAME_MODEL


def run(job: Job) -> None:
    use_nltk_corpora("framenet_v17")
    params, lexicon = job.params.frame_model, read_lexicon()
    encoder = FrozenEncoder(pretrained_folder(params.encoder, "frame_model.encoder"), MAX_TOKENS)
    running_text, exemplars = training_targets(lexicon, params)
    train_identifier(lexicon, running_text, exemplars, encoder, params).save(job.draft(FRAME_MODEL))
