"""Find the words of each completion that evoke a frame under Event."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

import pyarrow as pa

from todolite.labels.framenet.identifier import FrameIdentifier, Target
from todolite.labels.framenet.lexicon import Lexicon

# The identifier learned from whole sentences, so it is shown one.
OPENING = "i need to "
SCHEMA = pa.schema(
    {
        **dict.fromkeys(["text", "target", "frame", "source"], pa.string()),
        **dict.fromkeys(["core_elements", "noncore_elements"], pa.list_(pa.string())),
    }
)


def label_frames(
    verbs: Mapping[str, str | None], identifier: FrameIdentifier
) -> tuple[pa.Table, Counter[str]]:
    """The frames of each text in `verbs`, which maps a completion to its main verb."""
    lexicon = identifier.lexicon
    found = [(text, target) for text, verb in verbs.items() for target in _targets(text, verb, lexicon)]
    rows = []
    dropped: Counter[str] = Counter()
    for (text, target), frames in zip(found, identifier.rank([target for _, target in found]), strict=True):
        if frames and frames[0] in lexicon.events:
            elements = lexicon.events[frames[0]]
            core, noncore = (
                [each.name for each in elements if each.is_core == kind] for kind in (True, False)
            )
            row = (text, target.word[:-2], frames[0], "identifier", core, noncore)
            rows.append(dict(zip(SCHEMA.names, row, strict=True)))
        else:
            dropped["not_an_event" if frames else "verb_not_in_framenet"] += 1
    return pa.Table.from_pylist(rows, SCHEMA), dropped


def _targets(text: str, verb: str | None, lexicon: Lexicon) -> Iterator[Target]:
    """The main verb, known to FrameNet or not, then every other verb and noun that FrameNet has."""
    opening = OPENING if verb else ""
    sentence, previous, verb_words = f"{opening}{text}.", "", (verb or "").split()
    for match in re.finditer(r"\w+", text):
        word, start = match[0], len(opening) + match.start()
        if verb_words and word == verb_words[0]:
            yield Target(sentence, start, f"{verb}.v" if f"{verb}.v" in lexicon.senses else f"{word}.v")
            verb_words = []
        else:
            readings = [f"{word}.v"] if previous in ("and", "then") and verb else []
            readings += [f"{word}.n", f"{word.removesuffix('s')}.n"]
            if known := next((reading for reading in readings if reading in lexicon.senses), None):
                yield Target(sentence, start, known)
        previous = word
