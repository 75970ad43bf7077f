"""Gather each to-do's completions from their sources."""

from collections import Counter
from typing import NamedTuple

import pyarrow as pa

from todolite.labels.completions.superstrings import SuperstringIndex
from todolite.labels.completions.templates import load_templates
from todolite.params import CompletionParams
from todolite.progress import progress

SCHEMA = pa.schema(
    {
        "description": pa.string(),
        "list": pa.string(),
        "completion": pa.string(),
        "verb": pa.string(),
        "source": pa.string(),
        "rank": pa.int16(),
    }
)


class Completion(NamedTuple):
    completion: str
    verb: str | None
    source: str


def complete_todos(
    todos: pa.Table, parsed: pa.Table, params: CompletionParams
) -> tuple[pa.Table, Counter[str]]:
    texts = parsed["text"].to_pylist()
    tokens = dict(zip(texts, parsed["tokens"].to_pylist(), strict=True))
    verbs = dict(zip(texts, parsed["verb"].to_pylist(), strict=True))
    corpus = [(row["description"], row["list"], row["count"]) for row in todos.to_pylist()]
    candidates = [todo for todo in corpus if verbs[todo[0]] or not params.require_verb]
    index, templates = SuperstringIndex(candidates, tokens, params.max_superstrings), load_templates()

    rows = []
    dropped: Counter[str] = Counter()
    for description, list_name, _ in progress(corpus, "completing", "to-dos"):
        verb, template = verbs[description], templates.get(list_name)
        found = [Completion(description, verb, "itself")] if verb else []
        if template and template.verb and not verb:
            found.append(
                Completion(template.extend(f"{template.verb} {description}"), template.verb, "template")
            )
        found += [Completion(text, verbs[text], "superstring") for text in index.find(description, list_name)]
        if template and (base := found[0] if found else Completion(description, None, "")):
            found.append(Completion(template.extend(base.completion), base.verb, "template"))
        distinct: dict[str, Completion] = {}
        for each in found:
            distinct.setdefault(each.completion, each)
        dropped["no_completion"] += not distinct
        for rank, each in enumerate(distinct.values(), 1):
            rows.append({"description": description, "list": list_name, "rank": rank, **each._asdict()})
    return pa.Table.from_pylist(rows, SCHEMA), dropped
