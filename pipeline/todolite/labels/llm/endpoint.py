"""Ask an OpenAI-compatible server, within a budget of requests."""

import json
import os
from threading import Lock
from typing import Any

import openai

from todolite.core.errors import TodoliteError
from todolite.params import LlmParams

KEY_VARIABLE = "OPENAI_API_KEY"
MAX_QUOTED = 300


class OverBudget(BaseException):
    """Not an `Exception`, which the client would take for a failed connection and retry."""


class Endpoint:
    def __init__(self, params: LlmParams) -> None:
        self._params, self._key, self._lock = params, os.environ.get(KEY_VARIABLE), Lock()
        self.sent = 0
        # A redirect would take the to-dos to a host that the user did not name.
        http = openai.DefaultHttpxClient(follow_redirects=False, event_hooks={"request": [self._count]})
        self._client = openai.OpenAI(
            base_url=params.endpoint,
            api_key=self._key or "none",  # a local server wants no key, but the client does
            max_retries=params.retries,
            timeout=params.timeout,
            http_client=http,
        )

    def answer(self, request: dict[str, Any]) -> bytes:
        """The answer's text, and whether it was cut short, as JSON."""
        try:
            reply = self._client.chat.completions.create(**request)
        except openai.APIStatusError as error:
            fix = f"Set {KEY_VARIABLE}" if error.status_code in (401, 403) else "Check `llm` in params.yaml"
            raise self._failure(f"answered {error.status_code} ({self._quoted(error.body)})", fix) from None
        except openai.APIConnectionError as error:
            fix = "Start the server, or correct `llm.endpoint` or `llm.timeout` in params.yaml"
            raise self._failure(f"did not answer ({self._quoted(error)})", fix) from None
        except ValueError:
            reply = None
        try:
            choice = reply.choices[0]
            text, is_cut = str(choice.message.content or ""), choice.finish_reason == "length"
        except (AttributeError, IndexError, KeyError, TypeError):
            raise self._failure(
                "did not give a chat completion", "Correct `llm.endpoint` in params.yaml"
            ) from None
        return json.dumps([self._without_key(text), is_cut]).encode()

    def _count(self, request: object) -> None:
        with self._lock:
            if self.sent == self._params.max_requests:
                raise OverBudget
            self.sent += 1

    def _quoted(self, said: object) -> str:
        return " ".join(self._without_key(str(said)).split())[:MAX_QUOTED]

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key and len(self._key) >= 8 else text

    def _failure(self, what: str, fix: str) -> TodoliteError:
        return TodoliteError(
            f"{self._params.endpoint} {what}. {fix}, and run again: the answers so far are kept."
        )
