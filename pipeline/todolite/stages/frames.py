"""Find the Event frames in each completion."""

from todolite.core.drops import Drops
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.params import Params
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import COMPLETIONS, FRAME_MODEL, FRAMES, JUDGED_FRAMES
from todolite.store import chunked, tallied


def run(job: Job) -> None:
    from todolite.labels.completions.completion import main_verbs
    from todolite.labels.corrections import Review, of_choices, read_corrections
    from todolite.labels.frames.identify import LazyIdentifier, label_frames

    model, store, dropped = LazyIdentifier(FRAME_MODEL, job.params), job.store(), Drops()
    encoder = pretrained_folder(job.params.frame_model.encoder, "frame_model.encoder")
    memo = job.memo(label_frames.__module__, FRAME_MODEL, encoder, job.params.frame_model, job.params.frames)
    verbs = map(dict, chunked(main_verbs(job.file(COMPLETIONS), store)))
    review = Review(
        of_choices(read_corrections(job.params.corrections.files), {"frame": model.lexicon.events})
    )
    corrected = review.by_completion(store)
    chunks = (label_frames(each, model, job.params.frames, review, corrected, memo) for each in verbs)
    job.write(FRAMES, tallied(chunks, dropped), dropped)
    job.write(JUDGED_FRAMES, review.judged())


def _check_corrections(params: Params) -> None:
    if params.corrections.files:
        from todolite.labels.corrections import of_choices, of_kinds, read_corrections
        from todolite.labels.framenet.lexicon import event_frames

        if own := of_kinds(read_corrections(params.corrections.files), "frame"):
            use_nltk_corpora("framenet_v17")
            of_choices(own, {"frame": event_frames()})


STAGE = Stage(
    run,
    inputs=(COMPLETIONS, FRAME_MODEL),
    outputs=(FRAMES, JUDGED_FRAMES),
    sections=("frames", "frame_model", "corrections"),
    needs=lambda params: Needs(
        {"corrections.files": params.corrections.files},
        {"frame_model.encoder": params.frame_model.encoder},
        nltk=["wordnet"],
    ),
    check=_check_corrections,
)
