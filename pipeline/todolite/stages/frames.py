"""Find the Event frames in each completion."""

from collections import Counter

from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.stages.paths import COMPLETIONS, FRAME_MODEL, FRAMES
from todolite.store import chunked, tallied


def run(job: Job) -> None:
    from todolite.labels.completions.completion import main_verbs
    from todolite.labels.frames.identify import label_frames, load_identifier

    model, dropped = load_identifier(FRAME_MODEL, job.params), Counter[str]()
    verbs = map(dict, chunked(main_verbs(job.file(COMPLETIONS), job.store())))
    chunks = (label_frames(each, model, job.params.frames) for each in verbs)
    job.write(FRAMES, tallied(chunks, dropped), dropped)


STAGE = Stage(
    run,
    inputs=(COMPLETIONS, FRAME_MODEL),
    outputs=(FRAMES,),
    sections=("frames", "frame_model"),
    needs=lambda params: Needs(models={"frame_model.encoder": params.frame_model.encoder}, nltk=["wordnet"]),
)
