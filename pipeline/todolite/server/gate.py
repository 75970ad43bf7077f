"""What every request passes first: the token, the limits, the metrics, and a log that holds no text."""

import asyncio
import traceback
from collections.abc import Collection
from hashlib import sha256
from hmac import compare_digest
from time import perf_counter
from typing import NamedTuple

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from todolite.core.messages import logger
from todolite.server.metrics import Metrics
from todolite.server.replies import Refusal

log = logger(__name__)


class Limits(NamedTuple):
    body: int  # bytes
    queue: int  # requests
    upload: float = 30  # seconds for a first request's headers to arrive, and as many for any body
    idle: int = 75  # seconds from a reply to the next headers, which outlasts most clients and proxies
    grace: int = 58  # seconds for requests to finish after a signal, so that the process is gone within 60


class Gate:
    def __init__(
        self, app: ASGIApp, routes: Collection[str], token: str | None, limits: Limits, metrics: Metrics
    ) -> None:
        self._app, self._routes, self._limits, self._metrics = app, routes, limits, metrics
        self._token = sha256(token.encode()).digest() if token else None  # hashes have one length
        self._queued = 0
        metrics.queued.set_function(lambda: self._queued)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = scope["path"] if scope["path"] in self._routes else "other"
        start, status = perf_counter(), 0

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._admit(Request(scope, receive), noting)
        except ClientDisconnect:
            status = 499  # as nginx counts it
        except asyncio.CancelledError:  # the time to shut down has run out
            await Refusal(503, "The server is shutting down. Try again.").reply()(scope, receive, noting)
        except Refusal as refusal:
            await refusal.reply()(scope, receive, noting)
        except Exception as error:
            # Its message could quote a to-do.
            frames = "".join(traceback.format_tb(error.__traceback__))
            log.error("%s failed with %s at\n%s", route, type(error).__name__, frames)
        self._metrics.requests.labels(route, status).inc()
        self._metrics.seconds.labels(route).observe(perf_counter() - start)

    async def _admit(self, request: Request, send: Send) -> None:
        path = request.scope["path"]
        if path.startswith(("/v1/", "/metrics")):
            self._check_token(request)
        if not (path.startswith("/v1/") and request.method == "POST"):
            return await self._app(request.scope, request.receive, send)
        if self._queued >= self._limits.queue:
            message = f"The queue is full, at {self._limits.queue:,} requests. Try again in a second."
            raise Refusal(429, message, headers={"Retry-After": "1"})
        self._queued += 1
        try:
            request.state.body = await self._body(request)
            await self._while_connected(request, send)
        finally:
            self._queued -= 1

    async def _while_connected(self, request: Request, send: Send) -> None:
        """Answer the request, but give up as soon as its client leaves."""
        answer = asyncio.ensure_future(self._app(request.scope, request.receive, send))
        end = asyncio.ensure_future(request.receive())  # after the body, only the exchange's end can come
        try:
            await asyncio.wait([answer, end], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise ClientDisconnect
            await answer
        finally:
            answer.cancel()
            end.cancel()

    def _check_token(self, request: Request) -> None:
        if self._token:
            scheme, _, given = request.headers.get("authorization", "").partition(" ")
            is_right = compare_digest(sha256(given.strip().encode()).digest(), self._token)
            if not is_right or scheme.lower() != "bearer":
                message = "Send the server's token in the header `Authorization: Bearer TOKEN`."
                raise Refusal(401, message, headers={"WWW-Authenticate": "Bearer"})

    async def _body(self, request: Request) -> bytearray:
        body = bytearray()
        self._check_size(int(request.headers.get("content-length", 0)))
        try:
            async with asyncio.timeout(self._limits.upload):
                async for chunk in request.stream():
                    body += chunk
                    self._check_size(len(body))
        except TimeoutError:
            message = f"The body took over {self._limits.upload:g} s to arrive. Send it again."
            raise Refusal(408, message, headers={"Connection": "close"}) from None
        return body

    def _check_size(self, size: int) -> None:
        if size > self._limits.body:
            raise Refusal(413, f"The body is over {self._limits.body:,} bytes. Send fewer to-dos.")
