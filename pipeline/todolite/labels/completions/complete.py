"""Gather each to-do's completions from their sources."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import pyarrow as pa

from todolite.labels.completions.back_off import NounVerbs
from todolite.labels.completions.completion import SCHEMA, Completion
from todolite.labels.completions.neighbours import Embed, guess_by_neighbours
from todolite.labels.completions.superstrings import SuperstringIndex
from todolite.labels.completions.templates import Templates
from todolite.params import CompletionParams
from todolite.progress import progress

Todo = tuple[str, str]  # description and list

LIST_CONFIDENCE, DEFAULT_VERB_CONFIDENCE = 0.9, 0.3
# A super-string either supplies the missing verb, or adds details that the writer may not have meant.
VERB_CONFIDENCE, DETAIL_CONFIDENCE = 0.7, 0.2


class Completer:
    def __init__(self, corpus: pa.Table, parsed: pa.Table, params: CompletionParams, embed: Embed) -> None:
        """`parsed` must hold the corpus's descriptions, and those of the to-dos to complete."""
        texts = parsed["text"].to_pylist()
        tokens, self._verbs, self._objects = (
            dict(zip(texts, parsed[name].to_pylist(), strict=True)) for name in ("tokens", "verb", "object")
        )
        self._corpus = [(row["description"], row["list"], row["count"]) for row in corpus.to_pylist()]
        candidates = [todo for todo in self._corpus if self._verbs[todo[0]] or not params.require_verb]
        limit = params.max_superstrings if "superstring" in params.sources else 0
        self._index = SuperstringIndex(candidates, tokens, limit)
        self._template = cache(Templates(params.sources).find)
        self._guess = cache(NounVerbs(params.sources).guess)
        self._params, self._embed = params, embed

    def complete(self, todos: Sequence[Todo]) -> tuple[pa.Table, Counter[str]]:
        found = {todo: self._direct(*todo) for todo in progress(todos, "completing", "to-dos")}
        dropped = self._back_off(found)
        rows = []
        for (description, list_name), completions in found.items():
            distinct: dict[str, Completion] = {}
            for each in self._with_suffix(description, list_name, completions):
                distinct.setdefault(each.completion, each)
            dropped["no_completion"] += not distinct
            todo = {"description": description, "list": list_name}
            rows += [todo | each._asdict() | {"rank": rank} for rank, each in enumerate(distinct.values(), 1)]
        return pa.Table.from_pylist(rows, SCHEMA), dropped

    def _direct(self, description: str, list_name: str) -> list[Completion]:
        """What the to-do itself, its list and the longer to-dos say."""
        verb, template = self._verbs[description], self._template(list_name)
        found = []
        if verb:
            found.append(Completion(description, verb, "itself", 1.0, "it has a verb"))
        elif template and template.verb:
            phrase = template.extend(f"{template.verb} {description}")
            found.append(
                Completion(phrase, template.verb, template.source, LIST_CONFIDENCE, template.evidence)
            )
        is_explained = bool(found)
        for longer in self._index.find(description, list_name):
            supplies_verb = not is_explained and f" {self._objects[longer]}".endswith(f" {description}")
            supplies_verb &= len(longer.split()) <= len(description.split()) + 2
            confidence = VERB_CONFIDENCE if supplies_verb else DETAIL_CONFIDENCE
            found.append(Completion(longer, self._verbs[longer], "superstring", confidence, "a longer to-do"))
        return found

    def _back_off(self, found: dict[Todo, list[Completion]]) -> Counter[str]:
        """Give a verb to each to-do that has no confident completion yet."""
        unexplained = []
        for todo, completions in found.items():
            if all(each.confidence <= DETAIL_CONFIDENCE for each in completions):
                if guess := self._guess(todo[0]):
                    completions.insert(0, guess)
                else:
                    unexplained.append(todo)
        votes = {}
        if "neighbours" in self._params.sources:
            votes = guess_by_neighbours(sorted({todo[0] for todo in unexplained}), self._known(), self._embed)

        dropped: Counter[str] = Counter()
        for description, list_name in unexplained:
            vote, template = votes.get(description), self._template(list_name)
            if vote and vote.confidence >= self._params.min_neighbour_confidence:
                found[description, list_name].insert(0, vote)
                continue
            dropped["unsure_neighbours"] += vote is not None
            if template and (verb := template.default_verb) and "list_default" in self._params.sources:
                phrase = f"{verb} {description}"
                default = Completion(phrase, verb, "list_default", DEFAULT_VERB_CONFIDENCE, template.evidence)
                found[description, list_name].insert(0, default)
        return dropped

    def _known(self) -> Counter[tuple[str, str]]:
        """The corpus's objects with their verbs: stated, or given by the list or the head noun."""
        known: Counter[tuple[str, str]] = Counter()
        for description, list_name, count in self._corpus:
            verb, template = self._verbs[description], self._template(list_name)
            if verb and description == f"{verb} {self._objects[description]}":
                known[self._objects[description], verb] += count
            elif not verb and template and template.verb:
                known[description, template.verb] += count
            elif not verb and (guess := self._guess(description)) and guess.source == "head_noun":
                known[description, str(guess.verb)] += count
        return known

    def _with_suffix(self, description: str, list_name: str, found: list[Completion]) -> list[Completion]:
        """Add the best completion as the list extends it: "call chris today"."""
        template = self._template(list_name)
        if not template or not template.suffix or (self._params.require_verb and not found):
            return found
        best = found[0] if found else Completion(description, None, "", LIST_CONFIDENCE, "")
        extended = template.extend(best.completion)
        confidence = min(best.confidence, LIST_CONFIDENCE)
        return [*found, Completion(extended, best.verb, template.source, confidence, template.evidence)]
