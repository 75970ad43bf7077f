"""A verb for a noun phrase that neither its list nor a longer to-do explains."""

import re
from collections.abc import Collection
from functools import cache
from typing import Any

from todolite.core.bundled import yaml_beside
from todolite.core.verbs import is_known_verb, is_particle
from todolite.labels.completions.completion import Completion
from todolite.labels.completions.wording import (
    PREPOSITIONS,
    first_phrase,
    has_own_subject,
    is_a_statement,
    is_about_software,
    is_everyday,
    is_noun_phrase,
    is_short,
    may_open_with_verb,
)

# At the end of a phrase, these name what to do with the rest: "passport renewal".
ACTION_NOUNS = {
    **{verb: verb for verb in ("cancel", "update", "return", "change", "exchange", "check", "clean", "fix")},
    **{verb: verb for verb in ("tidy", "buy", "pay", "print", "sync", "switch", "swap", "move", "upgrade")},
    **{"renewal": "renew", "cancellation": "cancel", "removal": "remove", "disposal": "dispose of"},
    **{"setup": "set up", "creation": "create", "updates": "update", "returns": "return"},
    **{"renewals": "renew", "revisit": "revisit", "sell": "sell", "complete": "complete", "mop": "mop"},
}
# At its start, these do, inflected: "added dark mode". Most other verbs make adjectives: "dried thyme".
_CHANGES = {"add", "fix", "update", "remove", "rename", "correct", "improve", "implement", "refactor"}
_CHANGES |= {"upgrade", "replace", "create", "adjust", "delete", "migrate", "simplify", "enable", "disable"}
_INFLECTED = {
    form: verb
    for verb in _CHANGES
    for stem in [verb.removesuffix("e")]
    for form in (f"{stem}es", f"{verb}s", f"{stem}ed", f"{stem}ing")
}
_FAULT = re.compile(
    r"^(wrong|incorrect|broken|faulty|leaking|leaky|squeaky|flaky|failing|clogged|cracked) (?!(in|on|by)\b)"
    r"|^(an? )?(typos?|bugs?|crash|leak|regression|race condition|errors?) (in|on|when|with|while|if|after)\b"
    r"|^(\S+ ){1,3}((?<!is )(?<!are )not (working|loading|showing|updating|starting)|typos?$)"
)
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
_SIZES = {"minor", "small", "tiny", "major", "big", "quick", "more", "better", "some", "various", "another"}
_CAN_LEAD = {"study for", "schedule", "complete", "pay", "sort out", "have", "get", "do", "submit"}


class NounVerbs:
    def __init__(self, sources: Collection[str]) -> None:
        self._verbs, self._ambiguous = _head_nouns()
        self._classes = {name: verb for verb, names in WORDNET_CLASSES.items() for name in names}
        self._class_of = cache(self._nearest_class)
        self._sources = sources

    def guess(self, description: str, list_name: str) -> Completion | None:
        words, sources = description.split(), self._sources
        if "action_noun" in sources and (found := _by_opening(words) or _by_action(words)):
            return found
        if "fault" in sources and _FAULT.search(description):
            return Completion(f"fix {description}", "fix", "fault", 0.8, "it names a fault")
        is_plain = is_short(words) and not is_about_software(list_name)
        if "head_noun" in sources and is_plain and (found := self._by_head(words, list_name)):
            return found
        return self._by_class(words) if "wordnet" in sources and is_everyday(description, list_name) else None

    def _by_head(self, words: list[str], list_name: str) -> Completion | None:
        phrase, text = first_phrase(words), " ".join(words)
        is_doubtful = has_own_subject(list_name) or may_open_with_verb(words) or is_about_software(text)
        head = phrase[-1] if phrase else ""
        verb = self._verb_for(head)
        # Notes often put the topic last: "homework physics".
        if not verb and len(phrase) == 2 and self._verb_for(phrase[0]) in _CAN_LEAD:
            head, verb = phrase[0], self._verb_for(phrase[0])
        if is_doubtful and not self._ambiguous.isdisjoint(_singulars(head)):
            return None
        if words[0] in ("new", "more") and len(words) > 1 and verb in (None, "clean", "update", "call"):
            found = Completion(f"get {text}", "get", "head_noun", 0.7, f"it opens with {words[0]}")
            return found if verb or not is_doubtful else None
        if "to" in words[1:-1] and verb in (None, "buy", "get", "call", "sort out", "take out", "apply for"):
            after = words[words.index("to", 1) + 1]
            if not is_known_verb(after) and (verb or not is_doubtful):
                return Completion(f"take {text}", "take", "head_noun", 0.6, f"something goes to {after}")
        evidence = f"its head noun is {head}"
        return Completion(f"{verb} {text}", verb, "head_noun", 0.7, evidence) if verb else None

    def _verb_for(self, noun: str) -> str | None:
        return next((self._verbs[form] for form in _singulars(noun) if form in self._verbs), None)

    def _by_class(self, words: list[str]) -> Completion | None:
        from nltk.corpus import wordnet

        phrase = first_phrase(words)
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


def _by_opening(words: list[str]) -> Completion | None:
    verb, rest = _INFLECTED.get(words[0]), words[1:]
    rest = rest[1:] if words[0].endswith("ing") and rest[:1] == ["of"] else rest
    if not verb or len(rest) < 2 or rest[0] in {*PREPOSITIONS, "and", "&"} or is_a_statement(words):
        return None
    return Completion(" ".join([verb, *rest]), verb, "action_noun", 0.8, "it opens with an action")


def _by_action(words: list[str]) -> Completion | None:
    if len(words) > 2 and is_known_verb(words[-2]) and is_particle(words[-2], words[-1]):
        verb, rest = " ".join(words[-2:]), words[:-2]
        linked = {"follow up": "follow up on", "sign up": "sign up for", "check in": "check in with"}
        verb = linked.get(verb, verb)
    elif len(words) > 2 and words[-2] == "to" and words[-3].endswith("s") and is_known_verb(words[-1]):
        verb, rest = words[-1], words[:-2]  # "papers to sign"
    elif len(words) > 1 and words[-1] in ACTION_NOUNS and words[-2] not in PREPOSITIONS:
        verb, rest = ACTION_NOUNS[words[-1]], words[:-1]
    else:
        return None
    # In "minor fix", the rest describes the action and is not its object.
    if not (is_short(rest) and is_noun_phrase(rest) and PREPOSITIONS.isdisjoint(rest)) or rest[0] in _SIZES:
        return None
    return Completion(" ".join([verb, *rest]), verb, "action_noun", 0.8, "it ends in an action")


def _singulars(noun: str) -> tuple[str, ...]:
    return noun, noun.removesuffix("s"), noun.removesuffix("es"), noun.removesuffix("ies") + "y"


@cache
def _head_nouns() -> tuple[dict[str, str], set[str]]:
    """Each noun's verb, and the nouns that are marked as ambiguous."""
    table = yaml_beside(__file__, "head_nouns.yaml")
    pairs = [(noun, verb) for verb, nouns in table.items() for noun in nouns.split()]
    ambiguous = {noun.removesuffix("?") for noun, _ in pairs if noun.endswith("?")}
    return {noun.removesuffix("?"): verb for noun, verb in pairs}, ambiguous
