"""Gather each to-do's completions from their sources."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa

from todolite.core.catch_alls import names_a_subject
from todolite.core.drops import Drops
from todolite.core.progress import progress
from todolite.core.verbs import leading_verb
from todolite.labels import corrections
from todolite.labels.completions.back_off import NounVerbs
from todolite.labels.completions.completion import CONFIDENCES, DETAIL_CONFIDENCE, SCHEMA, Completion
from todolite.labels.completions.neighbours import GENERAL_VERBS, MAX_OBJECTS, Embed, Neighbours
from todolite.labels.completions.superstrings import find_superstrings
from todolite.labels.completions.templates import Template, Templates, read_templates
from todolite.labels.completions.vectors import neighbour_vectors
from todolite.labels.completions.wording import has_a_clause, has_own_subject, is_everyday, is_noun_phrase
from todolite.params import CompletionParams
from todolite.resources.language import use_nltk_corpora
from todolite.store import CHUNK, Store, TableLike, as_tables, chunked

Todo = tuple[str, str]  # description and list

SUBJECT_MARGIN = 0.1  # the corpus's objects say less about a list that has a subject of its own
_SUPPLIED_VERBS = GENERAL_VERBS | {"order", "finish", "have", "renew", "make", "send", "write", "book"}
_BEFORE_A_TITLE = {"watch", "read", "listen to", "play"}
_ARTICLES = ("", "a ", "an ", "the ", "my ", "some ")

# An earlier release's parses have no task.
_TEXTS = """
CREATE TABLE texts AS SELECT DISTINCT text, coalesce(task, text) AS task, tokens, verb, object FROM parsed
"""
_WANTED = """
CREATE OR REPLACE TABLE wanted AS
SELECT row_number() OVER (ORDER BY description, list) AS position, description, list, task, verb,
    array_to_string(tokens, ' ') AS phrase
FROM (SELECT DISTINCT description, list FROM asked) JOIN texts ON text = description
"""
_WITH_SUPERSTRINGS = """
SELECT description, list, wanted.task, wanted.verb, superstrings.task, superstrings.verb, same_list
FROM wanted LEFT JOIN superstrings USING (position) ORDER BY position, rank
"""
# A to-do has no parse only if it is in another language.
_UNPARSED = "SELECT DISTINCT description, list FROM asked ANTI JOIN wanted USING (description, list)"
_COMMONEST = "SELECT object, verb FROM known GROUP BY ALL ORDER BY sum(count) DESC, min(position) LIMIT $n"
_KNOWN = pa.schema({"object": pa.string(), "verb": pa.string(), "count": pa.int64(), "position": pa.int64()})


class Completer:
    def __init__(
        self, store: Store, params: CompletionParams, embed: Embed | None = None, corpus: str = "todos"
    ) -> None:
        """`store` holds the table `corpus`, and the `parsed` of it and of the to-dos to complete."""
        use_nltk_corpora("wordnet")
        store.run(f"CREATE VIEW corpus AS FROM {corpus}")
        store.run(_TEXTS)
        self._template = lru_cache(CHUNK)(Templates(params.sources, read_templates(params.templates)).find)
        self._guess = lru_cache(CHUNK)(NounVerbs(params.sources).guess)
        by_words = NounVerbs({"action_noun", "head_noun"}.intersection(params.sources))
        self._by_head = lru_cache(CHUNK)(by_words.guess)
        self._store, self._params, self._embed = store, params, embed or neighbour_vectors(params)

    def complete(
        self, todos: Sequence[Todo], review: corrections.Review | None = None
    ) -> tuple[pa.Table, Drops]:
        chunks, dropped = self.stream(
            pa.concat_tables(as_tables(todos, pa.schema(list(SCHEMA)[:2]))), {}, review
        )
        return pa.concat_tables(chunks), dropped

    def stream(
        self, todos: TableLike, offered: Mapping[Todo, Completion], review: corrections.Review | None = None
    ) -> tuple[Iterator[pa.Table], Drops]:
        """The completions in chunks, and what was dropped from those that have been read.

        `offered` are a language model's.
        """
        self._store.add(asked=todos)
        self._store.run(_WANTED)
        limit = self._params.max_superstrings if "superstring" in self._params.sources else 0
        find_superstrings(self._store, limit, self._params.require_verb)
        self._store.note(dropped := Drops(), "other_language", _UNPARSED)
        return as_tables(self._rows(offered, review or corrections.Review(), dropped), SCHEMA), dropped

    def _rows(
        self, offered: Mapping[Todo, Completion], review: corrections.Review, dropped: Drops
    ) -> Iterator[tuple[Any, ...]]:
        groups = groupby(self._store.rows(_WITH_SUPERSTRINGS), itemgetter(0, 1, 2, 3))
        direct = (
            ((text, name), self._direct((text, name), task, verb, [row[4:] for row in rows if row[4]]))
            for (text, name, task, verb), rows in groups
        )
        counted = progress(direct, "completing", "to-dos", self._store.count("wanted"))
        for found in map(dict, chunked(counted)):
            self._back_off(found, dropped)
            for todo, completions in found.items():
                if self._params.require_verb:
                    completions[:] = _agreeing(todo, completions, dropped)
                if offer := offered.get(todo):
                    completions.insert(sum(each.confidence > offer.confidence for each in completions), offer)
                distinct: dict[str, Completion] = {}
                for each in self._with_suffix(*todo, completions):
                    distinct.setdefault(each.completion, each)
                if not (kept := _revised(todo, list(distinct.values()), review, dropped)):
                    dropped.note("no_completion", *todo)
                for rank, each in enumerate(kept, 1):
                    yield *todo, *each[:3], rank, *each[3:]

    def _direct(self, todo: Todo, task: str, verb: str | None, superstrings: list[Any]) -> list[Completion]:
        """What the to-do itself, its list and the longer to-dos say. `task` is the to-do past its prefix."""
        (description, list_name), template, found = todo, self._template(todo[1]), []
        if verb:
            found.append(Completion.by("itself", task, verb, "it has a verb"))
        elif template and template.verb and self._takes_its_verb(todo, template):
            found.append(template.complete(f"{template.verb} {description}", template.verb))
        is_explained = bool(found)
        for longer, its_verb, same_list in superstrings:
            supplies_verb = not is_explained and longer in {
                f"{its_verb} {each}{description}" for each in _ARTICLES
            }
            # Someone else's "resole shoes" does not say what to do with these shoes.
            is_general = its_verb in _SUPPLIED_VERBS and not (template and template.abstain)
            supplies_verb &= is_general or (same_list and names_a_subject(list_name))
            longer_one = Completion.by("superstring", longer, its_verb, "a longer to-do")
            found.append(longer_one if supplies_verb else longer_one._replace(confidence=DETAIL_CONFIDENCE))
        return sorted(found, key=lambda each: -each.confidence)

    def _takes_its_verb(self, todo: Todo, template: Template) -> bool:
        """Whether a list's verb can just go before the to-do. A sentence takes none, unless it is a title."""
        if template.source.endswith("template") or template.verb in _BEFORE_A_TITLE:
            return True
        if template.verb == "fix":
            return not (guess := self._guess(*todo)) or guess.completion.endswith(todo[0])
        return not has_a_clause(todo[0])

    def _back_off(self, found: dict[Todo, list[Completion]], dropped: Drops) -> None:
        """Give a verb to each to-do that has no confident completion yet, where there is evidence for one."""
        unexplained = [
            todo
            for todo, completions in found.items()
            if all(each.confidence <= DETAIL_CONFIDENCE for each in completions)
        ]
        open_to_guess = [
            todo for todo in unexplained if not getattr(self._template(todo[1]), "abstain", False)
        ]
        guesses = {todo: self._guess(*todo) for todo in open_to_guess}
        to_vote = [todo for todo, guess in guesses.items() if not guess and is_everyday(*todo)]
        if to_vote and "neighbours" in self._params.sources:
            votes = self._neighbours.guess(sorted({todo[0] for todo in to_vote}))
            for todo in to_vote:
                needed = self._params.min_neighbour_confidence + SUBJECT_MARGIN * has_own_subject(todo[1])
                if (vote := votes.get(todo[0])) and vote.confidence >= needed:
                    guesses[todo] = vote._replace(confidence=CONFIDENCES["neighbours"])
                elif vote:
                    dropped.note("unsure_neighbours", *todo, vote.completion)

        for todo in unexplained:
            if guess := guesses.get(todo) or self._by_default(*todo):
                found[todo].insert(0, _hedged(guess) if has_own_subject(todo[1]) else guess)

    def _by_default(self, description: str, list_name: str) -> Completion | None:
        template = self._template(list_name)
        if not template or not (verb := template.default_verb) or "list_default" not in self._params.sources:
            return None
        found = Completion.by("list_default", f"{verb} {description}", verb, template.evidence)
        return found if is_noun_phrase(description.split()) else None

    @cached_property
    def _neighbours(self) -> Neighbours:
        general = (row for row in self._known() if row[1] in GENERAL_VERBS)
        self._store.fill("known", as_tables(general, _KNOWN))
        return Neighbours(self._store.run(_COMMONEST, n=MAX_OBJECTS), self._embed)

    def _known(self) -> Iterator[tuple[str, str | None, int, int]]:
        """The corpus's objects with their verbs: stated, or given by the list or the head noun."""
        query = """SELECT description, list, count, verb, object
            FROM corpus JOIN texts ON text = description ORDER BY description, list"""
        for position, (description, list_name, count, verb, thing) in enumerate(self._store.rows(query)):
            template = self._template(list_name)
            if verb and description == f"{verb} {thing}":
                yield thing, verb, count, position
            elif not verb and template and template.verb:
                yield description, template.verb, count, position
            elif (
                not verb and (guess := self._by_head(description, list_name)) and guess.source == "head_noun"
            ):
                yield description, guess.verb, count, position

    def _with_suffix(self, description: str, list_name: str, found: list[Completion]) -> list[Completion]:
        """Add the best completion as the list extends it: "call chris today"."""
        template = self._template(list_name)
        if not template or not template.suffix or (self._params.require_verb and not found):
            return found
        if not found:
            return [template.complete(description, None)]
        extended = template.complete(found[0].completion, found[0].verb)
        return [*found, extended._replace(confidence=min(extended.confidence, found[0].confidence))]


def _agreeing(todo: Todo, found: list[Completion], dropped: Drops) -> Iterator[Completion]:
    """Leave out a longer to-do that adds details, unless a surer completion has its verb."""
    verbs = {each.verb for each in found if each.confidence > DETAIL_CONFIDENCE}
    for each in found:
        if each.verb in verbs:
            yield each
        else:
            dropped.note("unsure_superstring", *todo, each.completion)


def _hedged(guess: Completion) -> Completion:
    """A thing on a list that we do not know may be one to buy or one to bring."""
    if guess.verb != "buy":
        return guess
    return guess._replace(completion=f"get{guess.completion.removeprefix('buy')}", verb="get")


def _revised(
    todo: Todo, found: list[Completion], review: corrections.Review, dropped: Drops
) -> list[Completion]:
    if not (own := review.about(*todo)):
        return found

    def corrected(text: str) -> corrections.Label:
        return Completion(text, leading_verb(text), corrections.SOURCE, 1.0, "you wrote it")._asdict()

    kept = review.revise(own, [each._asdict() for each in found], "completion", corrected, dropped, *todo)
    # What a list adds to a wrong completion does not mend it.
    verdicts = {each.label: each.verdict for each in own}  # the last one stands
    wrong = tuple(f"{label} " for label, verdict in verdicts.items() if verdict == "wrong")
    revised = []
    for each in (Completion(**label) for label in kept):
        extends_wrong = each.source.endswith("template") and each.completion.startswith(wrong)
        if extends_wrong and verdicts.get(each.completion) != "right":
            dropped.note("judged_wrong", *todo, each.completion)
        else:
            revised.append(each)
    return revised
