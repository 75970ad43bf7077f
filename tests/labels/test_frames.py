from math import log

import pyarrow.parquet as pq
import pytest
from ruamel.yaml import YAML

from todolite.engine.paths import PACKAGE
from todolite.labels.framenet.elements import rarity_weights
from todolite.labels.framenet.identifier import FrameIdentifier, Target
from todolite.labels.framenet.learning import train_identifier
from todolite.labels.framenet.lexicon import Lexicon, Sense
from todolite.labels.frames.identify import label_frames
from todolite.model.pretrained import FrozenEncoder
from todolite.params import FrameModelParams, FrameParams
from todolite.resources.language import use_nltk_corpora


@pytest.fixture(scope="module")
def identifier(smoke, minilm):
    use_nltk_corpora("wordnet")
    return FrameIdentifier.load(smoke / "models/frames", minilm)


def test_the_context_picks_the_frame(minilm):
    lexicon = Lexicon(
        definitions={"Running": "Someone moves fast on foot.", "Managing": "Someone leads a business."},
        events={},
        senses={"run.v": [Sense(1, "Running", 0), Sense(2, "Managing", 0)]},
    )
    objects = {
        "Running": ["a mile", "a marathon", "to the park", "a race", "up the hill"],
        "Managing": ["a company", "a shop", "the office", "a hotel", "the firm"],
    }
    targets = [Target(f"run {text}", 0, "run.v", frame) for frame in objects for text in objects[frame]]
    trained = train_identifier(lexicon, targets, [], FrozenEncoder(minilm, 16), FrameModelParams(epochs=30))
    unseen = [
        Target(text, 0, word)
        for text, word in [("run ten laps", "run.v"), ("run a business", "run.v"), ("nap", "nap.v")]
    ]
    assert trained.rank(unseen) == [["Running", "Managing"], ["Managing", "Running"], []]


def test_buying_has_the_papers_elements(identifier):
    [row] = label_frames({"buy milk": "buy"}, identifier, FrameParams())[0].to_pylist()
    assert (row["frame"], row["source"], row["core_elements"]) == (
        "Commerce_buy",
        "identifier",
        ["Buyer", "Goods"],
    )
    assert "Money" in row["noncore_elements"]


@pytest.mark.parametrize(
    ("verb", "frame", "source"),
    [("email", "Contacting", "verb_table"), ("launder", "Removing", "wordnet")],
)
def test_verbs_outside_event_back_off_unless_switched_off(identifier, verb, frame, source):
    verbs = {f"{verb} it": verb}
    [row] = label_frames(verbs, identifier, FrameParams())[0].to_pylist()
    assert (row["frame"], row["source"]) == (frame, source)
    table, dropped = label_frames(verbs, identifier, FrameParams(back_off=[]))
    assert (len(table), dropped.total()) == (0, 1)


def test_the_verb_table_names_only_event_frames(identifier):
    assert set(YAML().load(PACKAGE / "labels/frames/verb_frames.yaml")) <= set(identifier.lexicon.events)


def test_common_elements_weigh_least(smoke):
    assert rarity_weights([1, 9], frames=9) == pytest.approx([1, 1 / (log(5) + 1)])
    rows = pq.read_table(smoke / "data/frame_elements.parquet").to_pylist()
    weights = {row["element"]: row["weight"] for row in rows}
    assert len(weights) == 538
    assert 0 < weights["Manner"] < weights["Buyer"] < max(weights.values()) == 1
