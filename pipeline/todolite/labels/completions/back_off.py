"""A verb for a noun phrase that neither its list nor a longer to-do explains."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from todolite.core.bundled import yaml_beside
from todolite.core.verbs import is_known_verb, is_particle
from todolite.labels.completions.completion import Completion

# At the end of a phrase, these name what to do with the rest: "passport renewal".
ACTION_NOUNS = {
    **{verb: verb for verb in ("cancel", "update", "return", "change", "exchange", "check", "clean", "fix")},
    **{verb: verb for verb in ("tidy", "buy", "pay", "print", "sync", "switch", "swap", "move", "upgrade")},
    **{"renewal": "renew", "cancellation": "cancel", "removal": "remove", "disposal": "dispose of"},
    **{"setup": "set up", "creation": "create", "updates": "update", "returns": "return"},
}
WORDNET_CLASSES = {
    "buy": ["food.n.01", "food.n.02", "clothing.n.01", "footwear.n.02", "toiletry.n.01", "implement.n.01"],
    "get": ["device.n.01", "container.n.01", "equipment.n.01", "commodity.n.01", "drug.n.01"],
    "clean": ["room.n.01"],
    "review": ["document.n.01", "writing.n.02"],
    "call": ["professional.n.01", "skilled_worker.n.01"],
    "study": ["discipline.n.01", "language.n.01"],
    "attend": ["social_event.n.01"],
    "do": ["exercise.n.01"],
}
SENSES_TO_AGREE = 3
_CAN_LEAD = {"study for", "schedule", "complete", "pay", "sort out"}
_TIME_WORDS = {"today", "tomorrow", "tonight", "am", "pm", "morning", "week", "weekly", "weekend", "due"}
_TIME_WORDS |= {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "this", "next"}
_PREPOSITIONS = {"for", "to", "with", "on", "in", "at", "from", "of", "about", "by", "re"}


class NounVerbs:
    def __init__(self, sources: Collection[str]) -> None:
        self._verbs = _head_nouns()
        self._classes = {name: verb for verb, names in WORDNET_CLASSES.items() for name in names}
        self._class_of = cache(self._nearest_class)
        steps = {"action_noun": self._by_action, "head_noun": self._by_head, "wordnet": self._by_class}
        self._steps = [step for source, step in steps.items() if source in sources]

    def guess(self, description: str) -> Completion | None:
        words = description.split()
        return next((found for step in self._steps if (found := step(words))), None)

    def _by_action(self, words: list[str]) -> Completion | None:
        if len(words) > 2 and is_known_verb(words[-2]) and is_particle(words[-2], words[-1]):
            verb, rest = " ".join(words[-2:]), words[:-2]
            linked = {"follow up": "follow up on", "sign up": "sign up for", "check in": "check in with"}
            verb = linked.get(verb, verb)
        elif len(words) > 1 and words[-1] in ACTION_NOUNS and words[-2] not in _PREPOSITIONS:
            verb, rest = ACTION_NOUNS[words[-1]], words[:-1]
        else:
            return None
        return Completion(" ".join([verb, *rest]), verb, "action_noun", 0.8, "it ends in an action")

    def _by_head(self, words: list[str]) -> Completion | None:
        phrase, text = _first_phrase(words), " ".join(words)
        head = phrase[-1] if phrase else ""
        verb = self._verb_for(head)
        # Notes often put the topic last: "homework physics".
        if not verb and len(phrase) == 2 and self._verb_for(phrase[0]) in _CAN_LEAD:
            head, verb = phrase[0], self._verb_for(phrase[0])
        if words[0] in ("new", "more") and len(words) > 1 and verb in (None, "clean", "update", "call"):
            return Completion(f"get {text}", "get", "head_noun", 0.7, f"it opens with {words[0]}")
        if "to" in words[1:-1] and verb in (None, "buy", "get", "call", "sort out", "take out", "apply for"):
            after = words[words.index("to", 1) + 1]
            if not is_known_verb(after):
                return Completion(f"take {text}", "take", "head_noun", 0.6, f"something goes to {after}")
        evidence = f"its head noun is {head}"
        return Completion(f"{verb} {text}", verb, "head_noun", 0.7, evidence) if verb else None

    def _verb_for(self, noun: str) -> str | None:
        forms = (noun, noun.removesuffix("s"), noun.removesuffix("es"), noun.removesuffix("ies") + "y")
        return next((self._verbs[form] for form in forms if form in self._verbs), None)

    def _by_class(self, words: list[str]) -> Completion | None:
        from nltk.corpus import wordnet

        phrase = _first_phrase(words)
        senses = wordnet.synsets("_".join(phrase[-2:]), "n") or wordnet.synsets("".join(phrase[-1:]), "n")
        # A to-do gives too little context to pick a sense, so the commonest ones have to agree.
        classes = [self._class_of(sense) for sense in senses[:SENSES_TO_AGREE]]
        verbs = {self._classes.get(name) for name in classes}
        # Short words are mostly abbreviations.
        if len(verbs) != 1 or not (verb := verbs.pop()) or len(phrase[-1]) < 4:
            return None
        evidence = f"{phrase[-1]} is under {classes[0]}"
        return Completion(" ".join([verb, *words]), verb, "wordnet", 0.5, evidence)

    def _nearest_class(self, sense: Any) -> str:
        """The nearest of our classes above a WordNet synset. A famous namesake has none."""
        above = sorted((distance, synset.name()) for synset, distance in sense.hypernym_distances())
        ours = (name for _, name in above if name in self._classes)
        return "" if sense.instance_hypernyms() else next(ours, "")


def _first_phrase(words: Sequence[str]) -> list[str]:
    """The words before the first preposition, without dates and numbers."""
    end = next((at for at, word in enumerate(words) if at and word in _PREPOSITIONS), len(words))
    stripped = (word.strip('.,:;!?()"') for word in words[:end])
    return [word for word in stripped if word not in _TIME_WORDS and word[:1].isalpha()]


@cache
def _head_nouns() -> dict[str, str]:
    table = yaml_beside(__file__, "head_nouns.yaml")
    return {noun: verb for verb, nouns in table.items() for noun in nouns.split()}
