"""Have the language model label to-dos, and keep each answer as it comes."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.hashing import text_hash
from todolite.core.memo import Memo
from todolite.core.messages import logger
from todolite.core.progress import progress
from todolite.labels.llm.endpoint import Endpoint, OverBudget
from todolite.labels.llm.prompt import InvalidAnswer, Prompt, label_fault
from todolite.labels.llm.table import SCHEMA
from todolite.params import LlmParams
from todolite.store import as_tables

Todo = tuple[str, str]

log = logger(__name__)


def label_with_llm(todos: Sequence[Todo], params: LlmParams, memo: Memo, dropped: Drops) -> pa.Table:
    log.warning("Sending up to %s to-dos, with their lists' names, to %s", f"{len(todos):,}", params.endpoint)
    prompt, endpoint, has_failed = Prompt(params.labels), Endpoint(params), Event()

    def ask(todo: Todo) -> bytes | None:
        request = prompt.request(*todo) | {
            "model": params.model,
            "temperature": 0,
            "max_tokens": params.max_tokens,
        }
        key = f"{text_hash(json.dumps(request)):016x}"
        try:
            return (
                None if has_failed.is_set() else memo.look_up([key], lambda _: [endpoint.answer(request)])[0]
            )
        except OverBudget:
            return None
        except Exception:
            has_failed.set()
            raise

    pool = ThreadPoolExecutor(params.concurrency)
    try:
        answers = list(progress(pool.map(ask, todos), "asking the model", "to-dos", len(todos)))
    finally:
        pool.shutdown(cancel_futures=True)
    log.info("Sent %s requests", f"{endpoint.sent:,}")
    rows = [
        (*todo, *label, params.model)
        for todo, answer in zip(todos, answers, strict=True)
        for label in _labels(todo, answer, prompt, dropped)
    ]
    if todos and not rows:
        log.warning("Warning: no answer was valid. Check that the server supports structured output.")
    return pa.concat_tables(as_tables(sorted(rows), SCHEMA))


def _labels(todo: Todo, answer: bytes | None, prompt: Prompt, dropped: Drops) -> Iterator[tuple[str, str]]:
    text, is_cut = json.loads(answer) if answer else ("", False)
    if not answer or is_cut:
        return dropped.note("cut_short" if is_cut else "over_budget", *todo)
    try:
        fields = prompt.fields(text)
    except InvalidAnswer as fault:
        return dropped.note(str(fault), *todo)
    for kind, label in fields.items():
        if reason := label_fault(kind, label, todo[0]):
            dropped.note(reason, f"{kind}: {label[:200]}", todo[0])
        else:
            yield kind, label
