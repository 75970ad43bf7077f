"""An Event frame for a main verb that the identifier cannot place there."""

from collections.abc import Collection, Sequence

from todolite.core.bundled import yaml_beside
from todolite.labels.framenet.lexicon import Lexicon


class VerbFrames:
    def __init__(self, lexicon: Lexicon, sources: Collection[str]) -> None:
        table = yaml_beside(__file__, "verb_frames.yaml")
        self._table = {verb: frame for frame, verbs in table.items() for verb in verbs}
        self._lexicon, self._sources = lexicon, sources

    def choose(self, verb: str, ranked: Sequence[str]) -> tuple[str, str] | None:
        """A frame and its source. `ranked` are the verb's own frames, the likeliest first."""
        base = verb.split()[0].rpartition("-")[2]
        events = [frame for frame in ranked if frame in self._lexicon.events]
        if "verb_table" in self._sources and (frame := self._table.get(verb) or self._table.get(base)):
            return frame, "verb_table"
        if events and events[0] == ranked[0]:
            return events[0], "identifier"
        if events and "event_sense" in self._sources:
            return events[0], "event_sense"
        if "wordnet" in self._sources and (frame := self._of_related(verb) or self._of_related(base)):
            return frame, "wordnet"
        return None

    def _of_related(self, verb: str) -> str | None:
        """The frame of a synonym of the verb's commonest sense, or else of a more general verb."""
        from nltk.corpus import wordnet

        for sense in wordnet.synsets(verb.replace(" ", "_"), "v")[:1]:
            for synset in reversed(min(sense.hypernym_paths())):
                for name in synset.lemma_names():
                    word = name.replace("_", " ")
                    senses = self._lexicon.senses.get(f"{word}.v", [])
                    # Out of context, only a word with one frame can be trusted.
                    if len(senses) == 1 and senses[0].frame in self._lexicon.events:
                        return senses[0].frame
                    if word in self._table:
                        return self._table[word]
        return None
