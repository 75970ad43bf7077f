from collections import Counter

from todolite.engine.job import Job
from todolite.labels.completions.completion import stored_main_verbs
from todolite.labels.framenet.identifier import FrameIdentifier
from todolite.labels.frames.identify import label_frames
from todolite.params import Params
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import COMPLETIONS, FRAME_MODEL, FRAMES
from todolite.store import chunked, tallied


def run(job: Job) -> None:
    model, dropped = identifier(job.params), Counter[str]()
    verbs = map(dict, chunked(stored_main_verbs(job.store(COMPLETIONS))))
    job.write(
        FRAMES, tallied((label_frames(each, model, job.params.frames) for each in verbs), dropped), dropped
    )


def identifier(params: Params) -> FrameIdentifier:
    if "wordnet" in params.frames.back_off:
        use_nltk_corpora("wordnet")
    return FrameIdentifier.load(
        FRAME_MODEL, pretrained_folder(params.frame_model.encoder, "frame_model.encoder")
    )
