"""Tag, correct and parse texts, and read off the main verb and its arguments."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from todolite.core.progress import progress
from todolite.core.titles import past_prefix
from todolite.params import ParseParams
from todolite.resources.language import spacy_model, use_nltk_corpora
from todolite.syntax.own_verbs import OwnVerb, read_verbs
from todolite.syntax.parse.correction import TagFrequencies
from todolite.syntax.parse.dependencies import PREFIXES, VERBS, parse_dependencies
from todolite.syntax.parse.imperatives import retag_imperative
from todolite.syntax.parse.word_classes import is_only_a_verb

if TYPE_CHECKING:
    from todolite.syntax.tagger import Tagger

_WORDS = pa.list_(pa.string())
SCHEMA = pa.schema(
    {
        "text": pa.string(),
        "task": pa.string(),  # the text past any prefix, which is what is parsed
        "tokens": _WORDS,
        "tags_before": _WORDS,
        "tags": _WORDS,
        "heads": pa.list_(pa.int16()),
        "dependencies": _WORDS,
        "verb": pa.string(),
        "object": pa.string(),
        "preposition": pa.string(),
        "source": pa.string(),  # the last step that changed a tag
    }
)


def load_tagger(model: str) -> "Tagger":
    """With the WordNet that correcting its tags takes."""
    from todolite.syntax.tagger import Tagger  # slow, and a full cache needs none

    use_nltk_corpora("wordnet")
    return Tagger(spacy_model(model))


def parse_texts(
    texts: Sequence[str],
    tagger: "Tagger",
    ngrams: pa.Table | Path,
    params: ParseParams,
    verbs: Mapping[str, OwnVerb] | None = None,
) -> pa.Table:
    """`verbs` are those of `params.verbs`, if they have been read already."""
    own_verbs, rows = read_verbs(params.verbs) if verbs is None else verbs, []
    tasks = [_task(text, own_verbs) for text in texts] if params.imperatives else texts
    tagged = list(progress(tagger.tag(tasks), "tagging", "texts", len(texts)))
    frequencies = TagFrequencies(ngrams, (tokens for tokens, _ in tagged))
    each = progress(zip(texts, tasks, tagged, strict=True), "parsing", "texts", len(texts))
    for text, task, (tokens, before) in each:
        tags = frequencies.correct(tokens, before, params.tagger_trust) if params.ngram_correction else before
        source = "tagger" if tags == before else "ngrams"
        if params.imperatives and (retagged := retag_imperative(tokens, tags, own_verbs)) != tags:
            tags, source = retagged, "imperatives"
        rows.append(
            {"text": text, "task": task, "tags_before": before, "source": source} | analyse(tokens, tags)
        )
    return pa.Table.from_pylist(rows, SCHEMA)


def _task(text: str, own: Mapping[str, OwnVerb]) -> str:
    first, *rest = text.split()
    if first in own and own[first].opens_a_command(rest):
        return text
    return past_prefix(text, lambda word: word in own or is_only_a_verb(word))


def analyse(tokens: Sequence[str], tags: Sequence[str]) -> dict[str, Any]:
    tree = parse_dependencies(tokens, tags)
    root = tree.labels.index("ROOT")
    row = {"tokens": tokens, "tags": tags, "heads": tree.heads, "dependencies": tree.labels}
    if tags[root] not in VERBS:
        return row | dict.fromkeys(["verb", "object", "preposition"])
    particle, head, preposition = (tree.child(root, label) for label in ("prt", "dobj", "prep"))
    phrase = [
        at for at in range(len(tokens)) if at == head or (tree.heads[at], tree.labels[at]) == (head, "nmod")
    ]
    has_prefix = root > 1 and tokens[root - 1] == "-" and tokens[root - 2] in PREFIXES
    verb = "".join(tokens[root - 2 * has_prefix : root + 1])
    return row | {
        "verb": verb if particle is None else f"{verb} {tokens[particle]}",
        "object": " ".join(tokens[at] for at in phrase) or None,
        "preposition": None if preposition is None else tokens[preposition],
    }
