"""The training tasks, by their names under `train.task_weights`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from todolite.training.tasks.task import Task

# The table under data/ that each reads. It stands apart, so that planning a run imports no torch.
ARTIFACTS = {
    **dict.fromkeys(
        ["completion", "need", "intent", "need_match", "intent_match", "anchor", "unigram"], "dataset"
    ),
    "facets": "facets",
    "elements": "frame_elements",
    "topic": "topics",
    "lists": "lists",
}


def task_classes() -> dict[str, type["Task"]]:
    """In the order in which their heads are made and their losses summed."""
    from todolite.training.tasks import anchor, elements, facets, generation, lists, matching, topic, unigram

    return {
        **dict.fromkeys(["completion", "need", "intent"], generation.Generation),
        **dict.fromkeys(["need_match", "intent_match"], matching.Matching),
        "elements": elements.Elements,
        "facets": facets.Facets,
        "unigram": unigram.Unigram,
        "anchor": anchor.Anchor,
        "topic": topic.Topic,
        "lists": lists.Lists,
    }
