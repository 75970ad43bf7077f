"""Ask an OpenAI-compatible server, within a budget of requests."""

import os
import re
import ssl
from threading import Lock
from typing import Any

import openai

from todolite.core.errors import TodoliteError
from todolite.params import LlmParams

KEY_VARIABLE = "OPENAI_API_KEY"
MAX_QUOTED = 300
MIN_SECRET = 8  # a shorter key is a stand-in such as "none", which an answer may well hold
# The statuses that one to-do can cause: by a content filter, or by an output that the server cannot parse.
REASONS = {400: "refused", 413: "refused", 422: "refused", 500: "server_error"}
THINKING_TOKENS = 4000  # a reasoning model's limit covers its thinking as well as its answer


class NotSent(BaseException):
    """Not an `Exception`, which the client would take for a failed connection and retry."""


class Unanswered(TodoliteError):
    """The fault may lie with this request alone. Its to-do is then dropped, under `reason`."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason


class Endpoint:
    def __init__(self, params: LlmParams) -> None:
        self._params, self._key, self._lock = params, _key(), Lock()
        self.sent, self._budget = 0, params.max_requests
        self._unsupported = set[str]()  # the fields that the server has turned down
        # A redirect or the environment's proxy would take the to-dos to a host that the user did not name.
        http = openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=False,
            verify=_authorities(),
            event_hooks={"request": [self._count]},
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
            reply = self._post(request)
        except openai.APIStatusError as error:
            raise self._status_failure(error) from None
        except openai.APIConnectionError as error:
            cause = error.__cause__ or error
            fix = "Start the server, or correct `llm.endpoint` or `llm.timeout` in params.yaml"
            if "CERTIFICATE_VERIFY_FAILED" in str(cause):
                fix = "Set SSL_CERT_FILE to the certificate of the authority that signed the server's"
            raise TodoliteError(self.fault("did not answer", fix, cause)) from None
        except ValueError:
            reply = None
        try:
            message, finish = reply.choices[0].message, reply.choices[0].finish_reason
            text = str(message.content or "")
        except (AttributeError, IndexError, KeyError, TypeError):
            fix = "Correct `llm.endpoint` in params.yaml, which usually ends in /v1"
            raise TodoliteError(self.fault("did not give a chat completion", fix)) from None
        if message.refusal or finish == "content_filter":
            fix = "Name another `llm.model` in params.yaml"
            raise Unanswered(self.fault("refused to answer", fix, message.refusal or finish), "refused")
        if finish == "length":
            fix = "Raise `llm.max_tokens` in params.yaml, or turn thinking off with `llm.extra_body`"
            raise Unanswered(self.fault("cut its answer short", fix), "cut_short")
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

    def _post(self, request: dict[str, Any]) -> Any:
        """Reasoning models turn down `max_tokens` and a temperature, so a field that is named is left out."""
        limit = self._params.max_tokens
        fields: dict[str, Any] = request | {"max_tokens": limit}
        if "max_tokens" in self._unsupported:
            fields["max_completion_tokens"] = limit + THINKING_TOKENS
        fields = {name: value for name, value in fields.items() if name not in self._unsupported}
        try:
            return self._client.chat.completions.create(**fields, extra_body=self._params.extra_body)
        except openai.BadRequestError as error:
            said = str(error.body).lower()
            named = {name for name in ("max_tokens", "temperature") if name in fields and name in said}
            if not named or not re.search("support|only|deprecated", said):
                raise
            self._unsupported |= named
            return self._post(request)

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
        message = self.fault(f"answered {status}", fix, error.body or "")
        return Unanswered(message, REASONS[status]) if status in REASONS else TodoliteError(message)


def _authorities() -> ssl.SSLContext | bool:
    """The certificates to trust, which the client would not read since it ignores the environment."""
    file, folder = os.environ.get("SSL_CERT_FILE") or None, os.environ.get("SSL_CERT_DIR") or None
    try:
        return ssl.create_default_context(cafile=file, capath=folder) if file or folder else True
    except OSError as error:
        raise TodoliteError(
            f"Cannot read {file} ({error.strerror}). Set SSL_CERT_FILE to a file of PEM certificates."
        ) from error


def _key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise TodoliteError(f"{KEY_VARIABLE} holds a space or a character that no key has. Set it again.")
    return key
