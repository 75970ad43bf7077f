"""Find the words of each completion that evoke a frame under Event."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.labels.corrections import SOURCE, Correction, Label, Review
from todolite.labels.framenet.identifier import FrameIdentifier, Target
from todolite.labels.framenet.lexicon import Lexicon
from todolite.labels.frames.back_off import VerbFrames
from todolite.params import FrameParams, Params
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora

# The identifier learned from whole sentences, so it is shown one.
OPENING = "i need to "
SCHEMA = pa.schema(
    {
        **dict.fromkeys(["text", "target", "frame", "source"], pa.string()),
        **dict.fromkeys(["core_elements", "noncore_elements"], pa.list_(pa.string())),
    }
)


def load_identifier(folder: Path, params: Params) -> FrameIdentifier:
    if "wordnet" in params.frames.back_off:
        use_nltk_corpora("wordnet")
    return FrameIdentifier.load(folder, pretrained_folder(params.frame_model.encoder, "frame_model.encoder"))


def label_frames(
    verbs: Mapping[str, str | None],
    identifier: FrameIdentifier,
    params: FrameParams,
    review: Review | None = None,
    corrected: Mapping[str, Sequence[Correction]] | None = None,
) -> tuple[pa.Table, Drops]:
    """The frames of each text in `verbs`, which maps a completion to its main verb."""
    lexicon = identifier.lexicon
    verb_frames = VerbFrames(lexicon, params.back_off)
    found = [(text, *each) for text, verb in verbs.items() for each in _targets(text, verb, lexicon)]
    labels, dropped = {text: list[Label]() for text in verbs}, Drops()
    for (text, target, verb), ranked in zip(found, identifier.rank([each[1] for each in found]), strict=True):
        word = verb or target.word[:-2]
        if verb:
            chosen = verb_frames.choose(verb, ranked)
        else:
            chosen = (ranked[0], "identifier") if ranked[0] in lexicon.events else None
        if chosen:
            labels[text].append(_label(lexicon, text, word, chosen[1], chosen[0]))
        else:
            dropped.note("not_an_event" if ranked else "verb_not_in_framenet", word, text)
    for text, own in (corrected or {}).items():
        if review and text in labels:
            written = partial(_label, lexicon, text, verbs[text] or text, SOURCE)
            labels[text] = review.revise(own, labels[text], "frame", written, dropped, text)
    return pa.Table.from_pylist([label for own in labels.values() for label in own], SCHEMA), dropped


def _label(lexicon: Lexicon, text: str, target: str, source: str, frame: str) -> Label:
    elements = lexicon.events[frame]
    core, noncore = ([each.name for each in elements if each.is_core == kind] for kind in (True, False))
    return dict(zip(SCHEMA.names, (text, target, frame, source, core, noncore), strict=True))


def _targets(text: str, verb: str | None, lexicon: Lexicon) -> Iterator[tuple[Target, str | None]]:
    """The main verb, known to FrameNet or not, and every other verb and noun that FrameNet has."""
    opening = OPENING if verb else ""
    sentence, previous, awaited = f"{opening}{text}.", "", re.findall(r"\w+\b(?!-)", verb or "")[:1]
    for match in re.finditer(r"\w+", text):
        word, start = match[0], len(opening) + match.start()
        if [word] == awaited:
            yield Target(sentence, start, f"{verb}.v" if f"{verb}.v" in lexicon.senses else f"{word}.v"), verb
            awaited = []
        else:
            readings = [f"{word}.v"] if previous in ("and", "then") and verb else []
            readings += [f"{word}.n", f"{word.removesuffix('s')}.n"]
            if known := next((reading for reading in readings if reading in lexicon.senses), None):
                yield Target(sentence, start, known), None
        previous = word
