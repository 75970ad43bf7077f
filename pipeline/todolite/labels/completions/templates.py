"""What a list's name adds to the to-dos on it (paper, appendix B)."""

import re
from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from glob import escape
from typing import NamedTuple

from todolite.core.bundled import yaml_beside
from todolite.core.normalise import normalise
from todolite.core.verbs import is_known_verb
from todolite.labels.completions.completion import Completion
from todolite.labels.completions.wording import first_phrase
from todolite.readers.tables.rows import read_rows

# As a list's whole name, only these say what to do with each item: "search" or "build" is a subject.
_ACTIONS = {"watch", "read", "listen", "buy", "order", "get", "sell", "donate", "return", "pack", "bring"}
_ACTIONS |= {"call", "mail", "send", "pay", "print", "clean", "wash", "cook", "bake", "fix", "repair"}
_ACTIONS |= {"visit", "try", "sew", "knit", "iron", "declutter"}
# After "to", these are mostly nouns: "return to work".
_TOPICS = {"work", "move", "shop", "plan", "test", "meet", "teach", "drive", "run", "book", "design", "phone"}
_TOPICS |= {"go", "be", "wed", "store", "service", "plant", "process", "launch", "schedule", "trade"}
_TOPICS |= {"report", "record", "present"}
_FILLER = {"my", "our", "the", "list", "lists", "checklist", "stuff", "things", "items", "needed", "needs"}
_PREPOSITION_AFTER = dict.fromkeys(["listen", "talk", "reply", "go"], "to")
_PREPOSITION_AFTER |= {"look": "into", "think": "about"}


class Template(NamedTuple):
    source: str
    evidence: str
    verb: str | None = None  # for a description that has none
    suffix: str = ""
    default_verb: str | None = None
    abstain: bool = False  # from guessing a verb by the to-do's nouns

    def complete(self, phrase: str, verb: str | None) -> Completion:
        """Add the suffix, unless the phrase already says it."""
        if self.suffix and f" {self.suffix.split()[-1]} " not in f" {phrase} ":
            phrase = f"{phrase} {self.suffix}"
        return Completion.by(self.source, phrase, verb, self.evidence)


class Templates:
    def __init__(self, sources: Collection[str], own: Mapping[str, Template] | None = None) -> None:
        self._own = own or {}
        self._patterns = [(name.split("*"), each) for name, each in self._own.items() if "*" in name]
        self.by_name: dict[str, Template] = {}
        self._by_keyword: dict[str, Template] = {}
        self._reads_verbs = "list_verb" in sources
        for name, kind in yaml_beside(__file__, "templates.yaml").items():
            source = "template" if kind.get("paper") else "list_kind"
            evidence = f"list of the kind {name}"
            template = Template(
                source, evidence, kind.get("verb"), "", kind.get("default_verb"), "abstain" in kind
            )
            if source in sources:
                for each in kind["lists"]:
                    self.by_name[each] = template._replace(suffix=kind.get("suffix", "").format(list=each))
                self._by_keyword |= dict.fromkeys(kind.get("keywords", []), template)

    def find(self, list_name: str) -> Template | None:
        matching = (each for parts, each in self._patterns if _has_parts(list_name, parts))
        if own := self._own.get(list_name) or next(matching, None):
            return own._replace(suffix=own.suffix.replace("{list}", list_name))
        words = re.findall(r"[\w'+&-]+", list_name)
        if named := self.by_name.get(" ".join(words)) or self.by_name.get(" ".join(_without_filler(words))):
            return named
        if self._reads_verbs and (verb := list_verb(words)):
            return Template("list_verb", f"the list's name says {verb}", verb)
        # A verb needs the name's head: "shopping app bugs" are bugs. Any word can say that it is work.
        head = "".join(first_phrase(_without_filler(words))[-1:])
        general = (each for word, each in self._by_keyword.items() if each.default_verb and word in words)
        return self._by_keyword.get(head) or next(general, None)


def read_templates(files: Sequence[str]) -> dict[str, Template]:
    """The user's own, by list name or pattern. One with no verb and no suffix switches ours off."""
    found: dict[str, Template] = {}
    for row in read_rows(files, ["list", "verb"], ["suffix"]):
        name, verb, suffix = map(normalise, row.cells.values())
        if not name:
            raise row.fault("it names no list. Give one, or a pattern such as *bugs.")
        if verb and not re.fullmatch(r"[^\W\d_]+([ -][^\W\d_]+){0,3}", verb):
            raise row.fault(f"{verb!r} is not a verb. Give one, such as fix or look into.")
        if re.search(r"[{}]", suffix.replace("{list}", "")):
            raise row.fault("a suffix can have only {list} in braces. Correct it.")
        template = Template("own_template", f"your template for {name}", verb or None, suffix)
        if found.setdefault(name, template) != template:
            raise row.fault(f"the list {name!r} has another template already. Keep one.")
    return found


def _has_parts(name: str, parts: Sequence[str]) -> bool:
    return fnmatchcase(name, "*".join(map(escape, parts)))


def list_verb(words: list[str]) -> str | None:
    """The verb in "movies to watch", and in a name such as "print" or "cleaning"."""
    after_to = [
        word
        for before, to, word in zip(["things", *words], words, words[1:], strict=False)
        # "trips to plan", but not "return to work".
        if to == "to" and word != "do" and (word not in _TOPICS or before.endswith("s"))
    ]
    verb = next(filter(is_known_verb, after_to), None)
    if verb is None and len(words := _without_filler(words)) == 1:
        stem = words[0].removesuffix("ing")
        forms = [words[0], stem, f"{stem}e", stem[:-1]] if stem != words[0] else [stem]
        verb = next((form for form in forms if form in _ACTIONS), None)
    return f"{verb} {_PREPOSITION_AFTER[verb]}" if verb in _PREPOSITION_AFTER else verb


def _without_filler(words: list[str]) -> list[str]:
    return [word for word in words if word not in _FILLER]
