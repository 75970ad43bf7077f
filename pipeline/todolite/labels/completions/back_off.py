"""A verb for a to-do that neither its list nor a longer to-do explains."""

from collections.abc import Collection
from functools import cache
from typing import Any

from todolite.core.bundled import yaml_beside
from todolite.core.clauses import is_a_statement
from todolite.core.titles import Part, parts, past_prefix
from todolite.core.verbs import is_known_verb, is_verb_before_a_phrase
from todolite.labels.completions.action_nouns import by_action_noun, by_opening
from todolite.labels.completions.completion import Completion
from todolite.labels.completions.statements import by_type, fault, request
from todolite.labels.completions.wording import (
    first_phrase,
    has_own_subject,
    is_about_software,
    is_everyday,
    is_short,
    may_open_with_verb,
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
_CAN_LEAD = {"study for", "schedule", "complete", "pay", "sort out", "have", "get", "do", "submit"}
_FEATURES = {"field", "column", "button", "tab", "page", "option", "setting", "endpoint", "feature"}


class NounVerbs:
    def __init__(self, sources: Collection[str]) -> None:
        self._verbs, self._ambiguous, self._work = _head_nouns()
        self._classes = {name: verb for verb, names in WORDNET_CLASSES.items() for name in names}
        self._class_of = cache(self._nearest_class)
        self._sources = sources
        rules = {"request": request, "fault": fault, "action_noun": by_action_noun}
        self._rules = [rule for source, rule in rules.items() if source in sources]

    def guess(self, description: str, list_name: str) -> Completion | None:
        """Try the surest source first, each on the title's parts from the last to the first."""
        if "action_noun" in self._sources and (found := by_opening(past_prefix(description))):
            return found
        phrases = _phrases(description)
        guesses = (rule(each.text) for rule in self._rules for each in phrases)
        if found := next(filter(None, guesses), None):
            return found
        *prefixes, last = parts(description)
        marked = (by_type(prefix.text, last.text) for prefix in prefixes)
        if found := next((each for each in marked if each and each.source in self._sources), None):
            return found
        if "head_noun" in self._sources and (found := next(filter(None, map(self._by_work, phrases)), None)):
            return found
        if prefixes:  # a prefix names a subject, in which a noun may have another sense
            return None
        words = description.split()
        is_plain = is_short(words) and not is_about_software(list_name)
        if "head_noun" in self._sources and is_plain and (found := self._by_head(words, list_name)):
            return found
        is_open = "wordnet" in self._sources and is_everyday(description, list_name)
        return self._by_class(words) if is_open else None

    def _by_work(self, part: Part) -> Completion | None:
        """By a head noun that names a piece of work in any field, however long its phrase is."""
        phrase = first_phrase(words := part.text.split())
        if not phrase or is_a_statement(words) or (len(phrase) > 3 and is_verb_before_a_phrase(words[0])):
            return None
        heads = (*_singulars("_".join(phrase[-2:])), *_singulars(phrase[-1]))
        if verb := next((self._work[head] for head in heads if head in self._work), None):
            return Completion.by(
                "head_noun", f"{verb} {part.onwards}", verb, f"its head noun is {phrase[-1]}"
            )
        if words[0] == "new" and not _FEATURES.isdisjoint(heads):
            return Completion.by("head_noun", f"add {part.onwards}", "add", "it names a new feature")
        return None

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
            found = Completion.by("head_noun", f"get {text}", "get", f"it opens with {words[0]}")
            return found if verb or not is_doubtful else None
        if "to" in words[1:-1] and verb in (None, "buy", "get", "call", "sort out", "take out", "apply for"):
            after = words[words.index("to", 1) + 1]
            if not is_known_verb(after) and (verb or not is_doubtful):
                return Completion.by("head_noun", f"take {text}", "take", f"something goes to {after}")
        evidence = f"its head noun is {head}"
        return Completion.by("head_noun", f"{verb} {text}", verb, evidence) if verb else None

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
        return Completion.by("wordnet", " ".join([verb, *words]), verb, evidence)

    def _nearest_class(self, sense: Any) -> str:
        """The nearest of our classes above a WordNet synset. A famous namesake has none."""
        above = sorted((distance, synset.name()) for synset, distance in sense.hypernym_distances())
        ours = (name for _, name in above if name in self._classes)
        return "" if sense.instance_hypernyms() else next(ours, "")


def _singulars(noun: str) -> tuple[str, ...]:
    return noun, noun.removesuffix("s"), noun.removesuffix("es"), noun.removesuffix("ies") + "y"


def _phrases(description: str) -> list[Part]:
    """A title's parts, the last first. A last part of one word is read with its prefix: "grid - bugs"."""
    *prefixes, last = parts(description)
    if prefixes and " " not in last.text:
        last = Part(*(f"{prefixes[-1].text} {text}" for text in last))
    return [last, *(part for part in reversed(prefixes) if " " in part.text or part.text == "meeting")]


@cache
def _head_nouns() -> tuple[dict[str, str], set[str], dict[str, str]]:
    """Each noun's verb, the nouns that are marked as ambiguous, and the verbs of those that name work."""
    table = yaml_beside(__file__, "head_nouns.yaml")
    pairs = [(noun, verb) for verb, nouns in table.items() for noun in nouns.split()]
    ambiguous = {noun.removesuffix("?") for noun, _ in pairs if noun.endswith("?")}
    work = {noun.removesuffix("!"): verb for noun, verb in pairs if noun.endswith("!")}
    return {noun.rstrip("?!"): verb for noun, verb in pairs}, ambiguous, work
