from todolite.labels.completions.completion import main_verbs
from todolite.labels.framenet.identifier import FrameIdentifier
from todolite.labels.frames.identify import label_frames
from todolite.params import Params
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.job import Job
from todolite.stages.paths import COMPLETIONS, FRAME_MODEL, FRAMES


def run(job: Job) -> None:
    verbs = main_verbs(job.read(COMPLETIONS))
    job.write(FRAMES, *label_frames(verbs, identifier(job.params), job.params.frames))


def identifier(params: Params) -> FrameIdentifier:
    if "wordnet" in params.frames.back_off:
        use_nltk_corpora("wordnet")
    return FrameIdentifier.load(
        FRAME_MODEL, pretrained_folder(params.frame_model.encoder, "frame_model.encoder")
    )
