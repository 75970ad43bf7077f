"""OpenAI's API for embeddings, and its list of models."""

import time
from base64 import b64encode

import numpy as np
from fastapi import APIRouter, Response

from todolite.server.replies import Refusal, reply, warned
from todolite.server.reply_schemas import Embeddings, Model, Models
from todolite.server.request_schemas import MODEL_NAME, EmbeddingsRequest
from todolite.server.served import ServedEncoder
from todolite.todos.calibrated import CalibratedEncoder, unreadable_warning


def add_embeddings(router: APIRouter, encoder: ServedEncoder) -> None:
    count_unreadable = CalibratedEncoder(encoder).count_unreadable

    @router.post("/v1/embeddings", response_model=Embeddings)
    async def embeddings(body: EmbeddingsRequest) -> Response:
        """Each to-do's vector, as OpenAI's clients ask for it."""
        if body.dimensions not in (None, encoder.dimension):
            message = f"These vectors have {encoder.dimension} numbers, and cannot be cut. Omit `dimensions`."
            return Refusal(400, message, "dimensions").reply()
        todos = [text.partition("\t")[::2] for text in body.input]
        found = await encoder.batcher.ask(todos)
        vectors = (_packed(vector) if body.encoding_format == "base64" else vector for vector, _ in found)
        data = [{"object": "embedding", "index": at, "embedding": each} for at, each in enumerate(vectors)]
        usage = dict.fromkeys(("prompt_tokens", "total_tokens"), sum(each.tokens for each in found))
        unreadable = count_unreadable(description for description, _ in todos)
        warnings = warned([unreadable_warning(unreadable)] if unreadable else [])
        return reply({"object": "list", "data": data, "model": body.model, "usage": usage} | warnings)


def add_models(router: APIRouter) -> None:
    served = Model(id=MODEL_NAME, object="model", created=int(time.time()), owned_by="todolite")

    @router.get("/v1/models")
    async def models() -> Models:
        """The one model that is served. Clients ask for this to test their connection and their token."""
        return Models(object="list", data=[served])

    @router.get("/v1/models/{name:path}")
    async def model(name: str) -> Model:
        """That model, which answers to any name."""
        return served.model_copy(update={"id": name})


def _packed(vector: np.ndarray) -> str:
    return b64encode(vector.astype("<f4").tobytes()).decode()
