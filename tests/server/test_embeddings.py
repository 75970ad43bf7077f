import base64

import numpy as np
import openai
import pytest
from tokenizers import Tokenizer

from todolite import Encoder

TEXTS = ["Milk\tCostco", "call mom", "call  MOM\t", "caf\u00e9 \U0001f95b\ta\tb", " ", "[SEP] pay " * 100]
TODOS = [text.partition("\t")[0] for text in TEXTS], ["costco", None, None, "a b", None, None]


def official(client, key="unused"):
    http = openai.DefaultHttpxClient(trust_env=False)
    url = str(client.base_url.join("/v1"))
    return openai.OpenAI(base_url=url, api_key=key, max_retries=0, http_client=http)


@pytest.mark.parametrize("options", [{}, {"encoding_format": "float", "dimensions": 97, "user": "ann"}])
def test_the_official_client_gets_the_librarys_vectors(api, models, options):
    reply = official(api).embeddings.create(input=TEXTS, model="text-embedding-3-small", **options)
    assert (reply.object, reply.model) == ("list", "text-embedding-3-small")
    assert [(each.object, each.index) for each in reply.data] == [("embedding", at) for at in range(6)]
    expected = Encoder.load(models / "encoder").encode(*TODOS)
    np.testing.assert_allclose([each.embedding for each in reply.data], expected, atol=1e-6)


def test_the_fast_encoder_is_served_too(tight, models):
    (found,) = official(tight, "sesame").embeddings.create(input="milk\tcostco", model="any").data
    expected = Encoder.load(models / "fast").encode(["milk"], ["costco"])[0]
    np.testing.assert_allclose(found.embedding, expected, atol=1e-6)


def test_the_official_client_finds_the_model(tight):
    models = official(tight, "sesame").models
    assert [(each.id, each.object) for each in models.list()] == [("todolite", "model")]
    assert models.retrieve("any/name").id == "any/name"


def test_only_a_reply_to_another_language_has_a_warning(api):
    english, polish = (
        api.post("/v1/embeddings", json={"input": ["milk", text]}).json()
        for text in ("pick up the parcel", "odebrać paczkę z poczty")
    )
    assert "warnings" not in english
    assert "1 of the to-dos" in polish["warnings"][0] and any(polish["data"][1]["embedding"])


def test_floats_are_the_default_and_lose_nothing(api):
    floats, packed = (
        api.post("/v1/embeddings", json={"input": "milk"} | each).json()["data"][0]["embedding"]
        for each in ({}, {"encoding_format": "base64"})
    )
    assert np.array(floats, "<f4").tobytes() == base64.b64decode(packed)


def test_usage_counts_the_tokens_read_whether_cached_or_not(api, models):
    tokens = len(Tokenizer.from_file(str(models / "encoder/tokenizer.json")).encode("pay rent", "bills"))
    for _ in range(2):
        usage = api.post("/v1/embeddings", json={"input": ["pay rent\tbills"] * 2}).json()["usage"]
        assert usage == {"prompt_tokens": 2 * tokens, "total_tokens": 2 * tokens}


def test_a_large_request_takes_turns_and_keeps_its_order(api, models):
    texts = [f"call {number}" for number in range(600)]
    api.encoder.batches.clear()
    data = api.post("/v1/embeddings", json={"input": texts}).json()["data"]
    assert list(map(len, api.encoder.batches)) == [256, 256, 88]
    expected = Encoder.load(models / "encoder").encode(texts)
    np.testing.assert_allclose([each["embedding"] for each in data], expected, atol=1e-6)


@pytest.mark.parametrize(
    ("options", "param", "message"),
    [
        ({"input": [1, 2]}, "input", "not token ids"),
        ({"input": [[1, 2]]}, "input", "not token ids"),
        ({"input": []}, "input", "at least 1"),
        ({"input": ["milk", ""]}, "input.1", "at least 1"),
        ({"input": ["a"] * 2049}, "input", "at most 2048"),
        ({"input": "a" * 10_001}, "input.0", "at most 10000"),
        ({"input": "milk", "dimensions": 8}, "dimensions", "97 numbers"),
        ({"input": "milk", "encoding_format": "int8"}, "encoding_format", "base64"),
    ],
)
def test_the_official_client_reads_a_refusal(api, options, param, message):
    with pytest.raises(openai.BadRequestError, match=message) as raised:
        official(api).embeddings.create(model="any", **options)
    assert (raised.value.type, raised.value.param) == ("invalid_request_error", param)
