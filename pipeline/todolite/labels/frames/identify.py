"""Find the words of each completion that evoke a frame under Event."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from todolite.core.drops import Drops
from todolite.core.json_memo import look_up_json
from todolite.core.memo import Memo
from todolite.labels.corrections import SOURCE, Correction, Label, Review
from todolite.labels.framenet.lexicon import Lexicon
from todolite.labels.frames.back_off import VerbFrames
from todolite.params import FrameParams, Params
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora

if TYPE_CHECKING:  # it imports torch, and a full cache needs no model
    from todolite.labels.framenet.identifier import FrameIdentifier, Target

# The identifier learned from whole sentences, so it is shown one.
OPENING = "i need to "
SCHEMA = pa.schema(
    {
        **dict.fromkeys(["text", "target", "frame", "source"], pa.string()),
        **dict.fromkeys(["core_elements", "noncore_elements"], pa.list_(pa.string())),
    }
)


def load_identifier(folder: Path, params: Params) -> "FrameIdentifier":
    from todolite.labels.framenet.identifier import FrameIdentifier

    if "wordnet" in params.frames.back_off:
        use_nltk_corpora("wordnet")
    return FrameIdentifier.load(folder, pretrained_folder(params.frame_model.encoder, "frame_model.encoder"))


class LazyIdentifier:
    """Loads the model only once it is asked to rank."""

    def __init__(self, folder: Path, params: Params) -> None:
        self.lexicon = Lexicon.model_validate_json((folder / "lexicon.json").read_bytes())
        self._folder, self._params = folder, params

    def rank(self, targets: Sequence["Target"]) -> list[list[str]]:
        return self._model.rank(targets)

    @cached_property
    def _model(self) -> "FrameIdentifier":
        return load_identifier(self._folder, self._params)


def label_frames(
    verbs: Mapping[str, str | None],
    identifier: "FrameIdentifier | LazyIdentifier",
    params: FrameParams,
    review: Review | None = None,
    corrected: Mapping[str, Sequence[Correction]] | None = None,
    memo: Memo | None = None,
) -> tuple[pa.Table, Drops]:
    """The frames of each text in `verbs`, which maps a completion to its main verb.

    `memo` is for this identifier and these settings alone. It holds no correction.
    """
    lexicon, keys = identifier.lexicon, {f"{text}\t{verb or ''}": text for text, verb in verbs.items()}
    found = look_up_json(
        memo, list(keys), lambda new: _find({keys[key]: verbs[keys[key]] for key in new}, identifier, params)
    )
    labels, dropped = {text: list[Label]() for text in verbs}, Drops()
    for text, words in zip(verbs, found, strict=True):
        for word, frame, cause in words:
            if frame:
                labels[text].append(_label(text, word, cause, frame))
            else:
                dropped.note(cause, text, part=word)
    for text, own in (corrected or {}).items():
        if review and text in labels:
            written = partial(_label, text, verbs[text] or text, SOURCE)
            labels[text] = review.revise(own, labels[text], "frame", written, dropped, text)
    return _with_elements([label for own in labels.values() for label in own], lexicon), dropped


def _find(
    verbs: Mapping[str, str | None], identifier: "FrameIdentifier | LazyIdentifier", params: FrameParams
) -> list[list[tuple[str, str | None, str]]]:
    """Each text's words, with a frame and its source, or else with none and the reason."""
    lexicon = identifier.lexicon
    verb_frames = VerbFrames(lexicon, params.back_off)
    found = [(text, *each) for text, verb in verbs.items() for each in _targets(text, verb, lexicon)]
    words: dict[str, list[tuple[str, str | None, str]]] = {text: [] for text in verbs}
    for (text, target, verb), ranked in zip(found, identifier.rank([each[1] for each in found]), strict=True):
        if verb:
            chosen = verb_frames.choose(verb, ranked)
        else:
            chosen = (ranked[0], "identifier") if ranked[0] in lexicon.events else None
        frame, cause = chosen or (None, "not_an_event" if ranked else "verb_not_in_framenet")
        words[text].append((verb or target.word[:-2], frame, cause))
    return list(words.values())


def _label(text: str, target: str, source: str, frame: str) -> Label:
    return {"text": text, "target": target, "frame": frame, "source": source}


def _with_elements(labels: list[Label], lexicon: Lexicon) -> pa.Table:
    table = pa.Table.from_pylist(labels, pa.schema(list(SCHEMA)[:4]))
    frames = pc.index_in(table["frame"], pa.array(list(lexicon.events), pa.string()))
    elements = (
        [[each.name for each in own if each.is_core == kind] for own in lexicon.events.values()]
        for kind in (True, False)
    )
    columns = (pa.array(each, pa.list_(pa.string())).take(frames) for each in elements)
    return pa.table([*table.columns, *columns], schema=SCHEMA)


def _targets(text: str, verb: str | None, lexicon: Lexicon) -> Iterator[tuple["Target", str | None]]:
    """The main verb, known to FrameNet or not, and every other verb and noun that FrameNet has."""
    from todolite.labels.framenet.identifier import Target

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
