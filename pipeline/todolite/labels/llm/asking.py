"""Get an answer for each to-do, from the archive or the endpoint, and stop if the endpoint gives none."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import chain
from typing import Any, NamedTuple

from todolite.core.errors import TodoliteError
from todolite.core.messages import logger
from todolite.core.progress import progress
from todolite.labels.llm.archive import Archive, Todo
from todolite.labels.llm.endpoint import Endpoint, NotSent, Unanswered
from todolite.labels.llm.prompt import Prompt
from todolite.params import LlmParams

MAX_UNANSWERED = 10  # after so many in a row, the fault may be the server's and not the to-dos'
HARMLESS = ("water the plants", "home")  # a server that works answers this, whatever it filters

log = logger(__name__)


class Answer(NamedTuple):
    text: str = ""
    lack: str = ""  # the reason, if there is no text


class Asker:
    def __init__(self, params: LlmParams, prompt: Prompt, archive: Archive) -> None:
        self._params, self._prompt, self._archive, self._endpoint = params, prompt, archive, Endpoint(params)
        self._failures = list[Unanswered]()  # since the server's last answer
        self._has_answers = self._is_answering = False  # with the kept answers, and without them

    def ask_all(self, todos: Sequence[Todo]) -> list[Answer]:
        pool = ThreadPoolExecutor(self._params.concurrency)
        try:
            answers, waiting = list[Answer](), iter(todos)
            # The first request goes alone, since it finds out which fields the server takes.
            while not self._endpoint.sent and (todo := next(waiting, None)):
                answers.append(self._ask(todo))
            answers = list(
                progress(
                    chain(answers, pool.map(self._ask, waiting)), "asking the model", "to-dos", len(todos)
                )
            )
            self._check_server()
        finally:
            self._endpoint.stop()
            pool.shutdown(cancel_futures=True)
            self._endpoint.close()
            log.info("Sent %s requests", f"{self._endpoint.sent:,}")
        if unasked := sum(answer.lack == "over_budget" for answer in answers):
            if not self._is_answering:
                what = "failed until `llm.max_requests` was spent"
                raise TodoliteError(self._endpoint.fault(what, "Check the server"))
            message = (
                "Warning: retries spent the budget of %s to-dos. Raise `llm.max_requests` to label them."
            )
            log.warning(message, f"{unasked:,}")
        return answers

    def _ask(self, todo: Todo) -> Answer:
        try:
            answer = self._answer(todo)
            if len(self._failures) >= MAX_UNANSWERED:
                self._check_server()
        except Exception:
            self._endpoint.stop()
            raise
        return answer

    def _answer(self, todo: Todo) -> Answer:
        request = self._request(todo)
        key = sha256(json.dumps(request | self._variation()).encode()).hexdigest()
        try:
            text = self._archive.answer(todo, key, lambda: self._send(request))
        except NotSent:
            return Answer(lack="over_budget")
        except Unanswered as failure:
            self._failures.append(failure)
            return Answer(lack=failure.reason)
        self._has_answers = True
        return Answer(text)

    def _check_server(self) -> None:
        """Raise the latest requests' failure, unless the server shows that their to-dos were the cause."""
        if not (failures := self._failures):
            return
        if not self._has_answers:
            raise failures[0]
        try:
            self._send(self._request(HARMLESS))
        except NotSent:
            if not self._is_answering:
                raise failures[0] from None

    def _send(self, request: dict[str, Any]) -> str:
        text = self._endpoint.answer(request)
        self._failures, self._is_answering = [], True
        return text

    def _request(self, todo: Todo) -> dict[str, Any]:
        return self._prompt.request(*todo) | {"model": self._params.model, "temperature": 0}

    def _variation(self) -> dict[str, Any]:
        """The other settings that an answer is kept under, where they are not the defaults."""
        return self._params.model_dump(include={"extra_body", "round"}, exclude_defaults=True)
