"""Ask an OpenAI-compatible server, within a budget of requests."""

import os
import re
from threading import Lock
from typing import Any

import openai

from todolite.core.errors import TodoliteError
from todolite.params import LlmParams

KEY_VARIABLE = "OPENAI_API_KEY"
MAX_QUOTED = 300
MIN_SECRET = 8  # a shorter key is a stand-in such as "none", which an answer may well hold
REFUSALS = (400, 413, 422)  # of one request, as by a content filter


class NotSent(BaseException):
    """Not an `Exception`, which the client would take for a failed connection and retry."""


class Refused(TodoliteError):
    """The fault may lie with this request alone."""


class CutShort(Exception):
    """The answer reached `max_tokens`."""


class Endpoint:
    def __init__(self, params: LlmParams) -> None:
        self._params, self._key, self._lock = params, _key(), Lock()
        self.sent, self._budget = 0, params.max_requests
        # A redirect or the environment's proxy would take the to-dos to a host that the user did not name.
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=False, event_hooks={"request": [self._count]}
        )
        self._client = openai.OpenAI(
            base_url=params.endpoint,
            api_key=self._key or "none",  # a local server wants no key, but the client does
            max_retries=params.retries,
            timeout=params.timeout,
            http_client=http,
        )

    def answer(self, request: dict[str, Any]) -> str:
        try:
            reply = self._client.chat.completions.create(**request, max_tokens=self._params.max_tokens)
        except openai.APIStatusError as error:
            raise self._status_failure(error) from None
        except openai.APIConnectionError as error:
            fix = "Start the server, or correct `llm.endpoint` or `llm.timeout` in params.yaml"
            raise TodoliteError(self.fault("did not answer", fix, error.__cause__ or error)) from None
        except ValueError:
            reply = None
        try:
            text, is_cut = (
                str(reply.choices[0].message.content or ""),
                reply.choices[0].finish_reason == "length",
            )
        except (AttributeError, IndexError, KeyError, TypeError):
            fix = "Correct `llm.endpoint` in params.yaml, which usually ends in /v1"
            raise TodoliteError(self.fault("did not give a chat completion", fix)) from None
        if is_cut:
            raise CutShort
        return text.replace(self._key, "[key]") if len(self._key) >= MIN_SECRET else text

    def stop(self) -> None:
        """Send nothing more, not even a retry."""
        self._budget = 0

    def close(self) -> None:
        self._client.close()

    def fault(self, what: str, fix: str, said: object = "") -> str:
        quoted = " ".join(str(said).split())
        if self._key:
            edge = "" if len(self._key) >= MIN_SECRET else r"\b"
            quoted = re.sub(f"{edge}{re.escape(self._key)}{edge}", "[key]", quoted)
        what += f" ({quoted[:MAX_QUOTED]})" if quoted else ""
        return f"{self._params.endpoint} {what}. {fix}, and run again: the answers so far are kept."

    def _count(self, request: object) -> None:
        with self._lock:
            if self.sent >= self._budget:
                raise NotSent
            self.sent += 1

    def _status_failure(self, error: openai.APIStatusError) -> TodoliteError:
        if (status := error.status_code) in (401, 403):
            fix = f"Set {KEY_VARIABLE} to the server's key"
        elif status < 400:
            fix = "Redirects are not followed: name the final address as `llm.endpoint` in params.yaml"
        elif status == 429:
            fix = "Wait, or lower `llm.concurrency` in params.yaml"
        elif status >= 500:
            fix = "Look at the server's log"
        else:
            fix = "Check `llm.endpoint` and `llm.model` in params.yaml"
        kind = Refused if status in REFUSALS else TodoliteError
        return kind(self.fault(f"answered {status}", fix, error.body or ""))


def _key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise TodoliteError(f"{KEY_VARIABLE} holds a space or a character that no key has. Set it again.")
    return key
