"""Have the language model label to-dos."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.messages import logger
from todolite.labels.llm.answers import InvalidAnswer, label_fault, read_answer
from todolite.labels.llm.archive import Archive, Todo
from todolite.labels.llm.asking import Answer, Asker
from todolite.labels.llm.prompt import Prompt
from todolite.labels.llm.table import SCHEMA
from todolite.params import LlmParams
from todolite.store import as_tables

log = logger(__name__)


def label_with_llm(todos: Sequence[Todo], params: LlmParams, archive: Archive, dropped: Drops) -> pa.Table:
    log.warning("Sending up to %s to-dos, with their lists' names, to %s", f"{len(todos):,}", params.endpoint)
    prompt = Prompt(params.labels)
    rows = [
        (*todo, *label, params.model)
        for todo, answer in zip(todos, Asker(params, prompt, archive).ask_all(todos), strict=True)
        for label in _labels(todo, answer, prompt.fields, dropped)
    ]
    if todos and not rows:
        log.warning(
            "Warning: no answer was valid. Check that the server supports structured output. Invalid "
            "answers are kept too, so after mending the server, raise `llm.round` in params.yaml."
        )
    return pa.concat_tables(as_tables(sorted(rows), SCHEMA))


def _labels(todo: Todo, answer: Answer, kinds: Sequence[str], dropped: Drops) -> Iterator[tuple[str, str]]:
    if answer.lack:
        return dropped.note(answer.lack, *todo)
    try:
        labels = read_answer(answer.text, kinds)
    except InvalidAnswer as fault:
        return dropped.note(str(fault), *todo)
    for kind, label in labels.items():
        if reason := label_fault(kind, label, todo[0]):
            dropped.note(reason, *todo, f"{kind}: {label[:200]}")
        else:
            yield kind, label
