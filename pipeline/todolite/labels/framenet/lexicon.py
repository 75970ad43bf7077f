"""FrameNet's frames, their elements and the words that evoke them, read through NLTK."""

import re
from collections import defaultdict
from typing import NamedTuple

from pydantic import BaseModel


class Element(NamedTuple):
    name: str
    definition: str
    is_core: bool


class Sense(NamedTuple):
    """A lexical unit: one word in one frame."""

    id: int
    frame: str
    examples: int  # annotated sentences


class Lexicon(BaseModel):
    definitions: dict[str, str]  # of every frame
    events: dict[str, list[Element]]  # the frames under Event, the most general first
    senses: dict[str, list[Sense]]  # by word, as in "call.v"


def read_lexicon() -> Lexicon:
    from nltk.corpus import framenet

    frames = {frame.name: frame for frame in sorted(framenet.frames(), key=lambda frame: frame.name)}
    senses = defaultdict(list)
    for name, frame in frames.items():
        for word, unit in frame.lexUnit.items():
            senses[word_key(word)].append(Sense(unit.ID, name, unit.sentenceCount.annotated))
    return Lexicon(
        definitions={name: _prose(frame.definition) for name, frame in frames.items()},
        events=read_events(),
        senses=senses,
    )


def read_events() -> dict[str, list[Element]]:
    from nltk.corpus import framenet

    return {
        event: [
            Element(name, _prose(element.definition), element.coreType.startswith("Core"))
            for name, element in framenet.frame_by_name(event).FE.items()
        ]
        for event in event_frames()
    }


def event_frames() -> list[str]:
    from nltk.corpus import framenet

    children, events = defaultdict(set), ["Event"]
    for relation in framenet.frame_relations(type="Inheritance"):
        children[relation.superFrameName].add(relation.subFrameName)
    for event in events:
        events += sorted(children[event].difference(events))
    return events


def word_key(unit_name: str) -> str:
    """Drop FrameNet's notes from a name: "pick (up).v" is "pick up.v", and "mail [post].v" is "mail.v"."""
    lemma, _, part_of_speech = unit_name.lower().rpartition(".")
    words = re.sub(r"\[.*?\]|_\(.*?\)|[()]", " ", lemma).replace("_", " ").split()
    return f"{' '.join(words)}.{part_of_speech}"


def _prose(definition: str) -> str:
    """A definition without the quoted examples that follow it."""
    return " ".join(re.split(r"\s'", definition)[0].split())
