"""OpenAI's embeddings API."""

from base64 import b64encode

import numpy as np
from fastapi import APIRouter, Response

from todolite.server.replies import Refusal, reply
from todolite.server.schemas import Embeddings, EmbeddingsRequest
from todolite.server.served import ServedEncoder


def add_embeddings(router: APIRouter, encoder: ServedEncoder) -> None:
    @router.post("/v1/embeddings", response_model=Embeddings)
    async def embeddings(body: EmbeddingsRequest) -> Response:
        """Each to-do's vector, as OpenAI's clients ask for it."""
        if body.dimensions not in (None, encoder.dimension):
            message = f"These vectors have {encoder.dimension} numbers, and cannot be cut. Omit `dimensions`."
            raise Refusal(400, message, "dimensions")
        found = await encoder.batcher.ask([text.partition("\t")[::2] for text in body.input])
        vectors = (_packed(vector) if body.encoding_format == "base64" else vector for vector, _ in found)
        data = [{"object": "embedding", "index": at, "embedding": each} for at, each in enumerate(vectors)]
        usage = dict.fromkeys(("prompt_tokens", "total_tokens"), sum(each.tokens for each in found))
        return reply({"object": "list", "data": data, "model": body.model, "usage": usage})


def _packed(vector: np.ndarray) -> str:
    return b64encode(vector.astype("<f4").tobytes()).decode()
