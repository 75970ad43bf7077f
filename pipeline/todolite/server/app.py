"""The routes, behind the gate."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse

from todolite.server.commands import add_commands
from todolite.server.embeddings import add_embeddings, add_models
from todolite.server.gate import Gate, Limits
from todolite.server.replies import Refusal, reply
from todolite.server.reply_schemas import Error, Health
from todolite.server.routing import JsonRoute
from todolite.server.served import ServedEncoder


def make_app(encoder: ServedEncoder, token: str | None, limits: Limits) -> Gate:
    bearer = [Depends(HTTPBearer(auto_error=False))] if token else []  # for the docs: the gate checks it
    refused = {"model": Error, "description": "Bad input (400), no token (401), or a limit (408, 413, 429)"}
    api = APIRouter(route_class=JsonRoute, dependencies=bearer, responses={"4XX": refused})
    add_embeddings(api, encoder)
    add_commands(api, encoder)
    plain = APIRouter(dependencies=bearer, responses={"4XX": refused})
    add_models(plain)
    app = FastAPIOffline(
        title="todolite",
        summary="An encoder of to-dos, and its commands. The server stores nothing.",
        version="1",
        redoc_url=None,
        routes=[*api.routes, *plain.routes],
        swagger_ui_parameters={"validatorUrl": None},  # which is another site
        telemetry={"tracing": False, "metrics": False, "logs": False},  # OpenTelemetry would record messages
        exception_handlers={HTTPException: _no_route, Exception: _failed},
    )

    @app.get("/health", response_model=Health)
    async def health() -> Response:
        """Answers once the encoder is loaded, however full the queue. The fingerprint names the model."""
        return reply({"status": "ok", "dimension": encoder.dimension, "fingerprint": encoder.fingerprint})

    @app.get("/metrics", dependencies=bearer, response_class=PlainTextResponse)
    async def metrics() -> Response:
        """For Prometheus."""
        return Response(generate_latest(encoder.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return Gate(app, set(app.openapi()["paths"]), token, limits, encoder.metrics)


async def _failed(_: Request, error: Exception) -> Response:
    """The error then goes on to the gate, which logs it."""
    return Refusal(500, "The server failed. Its log says where.").reply()


async def _no_route(_: Request, error: HTTPException) -> Response:
    return Refusal(error.status_code, f"{error.detail}. /docs lists the routes.", None, error.headers).reply()
