from todolite.engine.job import Job
from todolite.labels.framenet.elements import element_table
from todolite.labels.framenet.lexicon import read_lexicon
from todolite.model.pretrained import FrozenEncoder
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import FRAME_ELEMENTS


def run(job: Job) -> None:
    use_nltk_corpora("framenet_v17")
    params = job.params.encoder
    encoder = FrozenEncoder(pretrained_folder(params.base, "encoder.base"), params.max_tokens)
    job.write(FRAME_ELEMENTS, element_table(read_lexicon(), encoder))
