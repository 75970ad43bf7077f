"""Find the words of each completion that evoke a frame under Event."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import pyarrow as pa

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
    verbs: Mapping[str, str | None], identifier: FrameIdentifier, params: FrameParams
) -> tuple[pa.Table, Counter[str]]:
    """The frames of each text in `verbs`, which maps a completion to its main verb."""
    lexicon = identifier.lexicon
    verb_frames = VerbFrames(lexicon, params.back_off)
    found = [(text, *each) for text, verb in verbs.items() for each in _targets(text, verb, lexicon)]
    rows = []
    dropped: Counter[str] = Counter()
    for (text, target, verb), ranked in zip(found, identifier.rank([each[1] for each in found]), strict=True):
        if verb:
            chosen = verb_frames.choose(verb, ranked)
        else:
            chosen = (ranked[0], "identifier") if ranked[0] in lexicon.events else None
        if chosen is None:
            dropped["not_an_event" if ranked else "verb_not_in_framenet"] += 1
            continue
        elements = lexicon.events[chosen[0]]
        core, noncore = ([each.name for each in elements if each.is_core == kind] for kind in (True, False))
        row = (text, verb or target.word[:-2], *chosen, core, noncore)
        rows.append(dict(zip(SCHEMA.names, row, strict=True)))
    return pa.Table.from_pylist(rows, SCHEMA), dropped


def _targets(text: str, verb: str | None, lexicon: Lexicon) -> Iterator[tuple[Target, str | None]]:
    """The main verb, known to FrameNet or not, and every other verb and noun that FrameNet has."""
    opening = OPENING if verb else ""
    sentence, previous, awaited = f"{opening}{text}.", "", re.findall(r"\w+", verb or "")[:1]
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
