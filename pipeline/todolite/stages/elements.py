"""Weight the frame elements and embed their definitions."""

from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import FRAME_ELEMENTS


def run(job: Job) -> None:
    from todolite.labels.framenet.elements import element_table
    from todolite.labels.framenet.lexicon import read_events
    from todolite.model.pretrained import FrozenEncoder

    use_nltk_corpora("framenet_v17")
    params = job.params.encoder
    encoder = FrozenEncoder(pretrained_folder(params.base, "encoder.base"), params.max_tokens)
    job.write(FRAME_ELEMENTS, element_table(read_events(), encoder))


STAGE = Stage(
    run,
    outputs=(FRAME_ELEMENTS,),
    sections=("encoder",),
    needs=lambda params: Needs(models={"encoder.base": params.encoder.base}, nltk=["framenet_v17"]),
    shared=True,
)
