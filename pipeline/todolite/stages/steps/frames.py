from todolite.labels.framenet.identifier import FrameIdentifier
from todolite.labels.frames.identify import label_frames
from todolite.resources.hub import pretrained_folder
from todolite.stages.job import Job
from todolite.stages.paths import COMPLETIONS, FRAME_MODEL, FRAMES


def run(job: Job) -> None:
    encoder = pretrained_folder(job.params.frame_model.encoder, "frame_model.encoder")
    completions = job.read(COMPLETIONS)
    verbs = dict(zip(completions["completion"].to_pylist(), completions["verb"].to_pylist(), strict=True))
    job.write(FRAMES, *label_frames(verbs, FrameIdentifier.load(FRAME_MODEL, encoder)))
