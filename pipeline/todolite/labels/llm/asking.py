"""Get an answer to each request, from the cache or the endpoint, and keep each as it comes."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from typing import Any, NamedTuple

from todolite.core.errors import TodoliteError
from todolite.core.memo import Memo
from todolite.core.messages import logger
from todolite.core.progress import progress
from todolite.labels.llm.endpoint import CutShort, Endpoint, NotSent, Refused
from todolite.params import LlmParams

MAX_REFUSED = 10  # so many with no answer are the settings' fault, and not the to-dos'

log = logger(__name__)


class Answer(NamedTuple):
    text: str = ""
    lack: str = ""  # the reason, if there is no text


class Asker:
    def __init__(self, params: LlmParams, memo: Memo) -> None:
        self._params, self._memo, self._endpoint = params, memo, Endpoint(params)
        self._refusals, self._is_answering = list[Refused](), False

    def ask_all(self, requests: Sequence[dict[str, Any]]) -> list[Answer]:
        pool = ThreadPoolExecutor(self._params.concurrency)
        try:
            answers = list(
                progress(pool.map(self._ask, requests), "asking the model", "to-dos", len(requests))
            )
        finally:
            self._endpoint.stop()
            pool.shutdown(cancel_futures=True)
            self._endpoint.close()
            log.info("Sent %s requests", f"{self._endpoint.sent:,}")
        if requests and not self._is_answering:
            what, fix = "failed until `llm.max_requests` was spent", "Check the server"
            raise self._refusals[0] if self._refusals else TodoliteError(self._endpoint.fault(what, fix))
        if unasked := sum(answer.lack == "over_budget" for answer in answers):
            message = (
                "Warning: retries spent the budget of %s to-dos. Raise `llm.max_requests` to label them."
            )
            log.warning(message, f"{unasked:,}")
        return answers

    def _ask(self, request: dict[str, Any]) -> Answer:
        try:
            answer = self._answer(request)
        except NotSent:
            return Answer(lack="over_budget")
        except Refused as refusal:
            self._refusals.append(refusal)
            if len(self._refusals) >= MAX_REFUSED and not self._is_answering:
                self._endpoint.stop()
                raise
            return Answer(lack="refused")
        except Exception:
            self._endpoint.stop()
            raise
        self._is_answering = True
        return answer

    def _answer(self, request: dict[str, Any]) -> Answer:
        """One that was cut short is not kept, so a higher `max_tokens` pays for those alone."""
        key = sha256(json.dumps(request).encode()).hexdigest()
        try:
            [kept] = self._memo.look_up(
                [key], lambda _: [json.dumps(self._endpoint.answer(request)).encode()]
            )
        except CutShort:
            return Answer(lack="cut_short")
        return Answer(json.loads(kept))
