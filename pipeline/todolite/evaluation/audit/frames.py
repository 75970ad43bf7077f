"""Frame accuracy given the target word, as Open-SESAME measures it."""

from collections.abc import Iterator

from todolite.evaluation.audit.figures import Figure, mean_figure
from todolite.labels.framenet.annotations import held_out_targets
from todolite.labels.framenet.identifier import FrameIdentifier


def audit_frames(identifier: FrameIdentifier) -> Iterator[Figure]:
    targets = held_out_targets()
    systems = {
        "most frequent frame": [identifier.most_frequent(target.word) for target in targets],
        "our identifier": [next(iter(frames), None) for frames in identifier.rank(targets)],
    }
    for system, frames in systems.items():
        right = (frame == target.frame for frame, target in zip(frames, targets, strict=True))
        yield mean_figure("Frame right", "FrameNet 1.7 test documents", system, right)
