import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from todolite.server.batching import BATCH, TURN
from todolite.server.running import COMMANDS_AT_ONCE


def embed(client, *texts):
    return client.post("/v1/embeddings", json={"input": texts})


def metric(client, name):
    return float(re.search(rf"^{re.escape(name)} (.*)$", client.get("/metrics").text, re.M)[1])


def connect(client):
    return socket.create_connection(("127.0.0.1", client.base_url.port), timeout=60)


def request(route, body):
    content = json.dumps(body)
    head = f"POST /v1/{route} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer sesame\r\n"
    return f"{head}Content-Length: {len(content)}\r\n\r\n{content}".encode()


def wait_for(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It never happened.")


def test_a_held_up_server_batches_its_queue_refuses_more_and_fails_only_the_culprit(tight, caplog):
    encoder, texts = tight.encoder, ["first", "second", "secret poison", "fourth"]
    encoder.batches.clear()
    encoder.free.clear()
    with ThreadPoolExecutor(4) as pool:
        try:
            replies = []
            for text in texts:
                replies.append(pool.submit(embed, tight, text))
                wait_for(
                    lambda: encoder.batches and metric(tight, "todolite_queued_requests") == len(replies)
                )
            refused = embed(tight, "fifth")
            assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
            assert tight.get("/health").json()["status"] == "ok"
        finally:
            encoder.free.set()
    assert [each.result().status_code for each in replies] == [200, 200, 500, 200]
    assert encoder.batches[:2] == [texts[:1], texts[1:]]
    wait_for(lambda: metric(tight, "todolite_queued_requests") == 0)
    assert "/v1/embeddings failed with RuntimeError" in caplog.text
    assert "secret" not in caplog.text + replies[2].result().text


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer sesam", "Basic sesame", b"Bearer \xff"])
def test_the_token_guards_all_but_health_and_docs(tight, header):
    paths = {"/v1/embeddings": 401, "/v1/models": 401, "/metrics": 401, "/health": 200, "/docs": 200}
    assert {path: tight.get(path, headers={"Authorization": header}).status_code for path in paths} == paths


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(1000, 200), (1001, 413)])
def test_the_body_limit_is_exact(tight, is_chunked, size, status):
    body = b'{"input": "milk"}'.ljust(size)
    reply = tight.post("/v1/embeddings", content=iter([body[:600], body[600:]]) if is_chunked else body)
    assert reply.status_code == status
    assert status == 200 or "1,000 bytes" in reply.json()["error"]["message"]


def test_a_client_that_stalls_or_leaves_loses_its_place(tight, caplog):
    start = (
        b"POST /v1/group HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer sesame\r\nContent-Length: 9\r\n\r\n{"
    )
    for leaves in (True, False):
        with connect(tight) as connection:
            connection.sendall(start)
            assert leaves or connection.recv(12) == b"HTTP/1.1 408"
    assert metric(tight, "todolite_queued_requests") == 0
    assert not caplog.text


@pytest.mark.parametrize("route", ["embeddings", "group"])
def test_the_work_for_clients_that_have_left_is_dropped(api, route, caplog):
    encoder, counter = api.encoder, f'todolite_requests_total{{route="/v1/{route}",status="499"}}'
    encoder.batches.clear()
    encoder.free.clear()
    try:
        with ExitStack() as clients:
            for client in range(8):  # more than there are threads for commands
                texts = [f"{route} {client} {number}" for number in range(600)]
                todos = [{"description": text} for text in texts]
                body = {"input": texts} if route == "embeddings" else {"todos": todos}
                clients.enter_context(connect(api)).sendall(request(route, body))
            wait_for(lambda: encoder.batches and metric(api, "todolite_queued_requests") == 8)
        wait_for(lambda: metric(api, "todolite_queued_requests") == 0)
    finally:
        encoder.free.set()
    assert api.post("/v1/group", json={"todos": [{"description": f"after {route}"}]}).is_success
    # What had been handed to the encoder is finished: one batch, or one turn for each thread.
    assert sum(map(len, encoder.batches)) <= 1 + (BATCH if route == "embeddings" else COMMANDS_AT_ONCE * TURN)
    assert metric(api, counter) == 8 and not caplog.text


def test_a_connection_that_sends_no_whole_headers_is_closed(tight):
    with connect(tight) as silent, connect(tight) as half, connect(tight) as used:
        half.sendall(b"GET /health HTTP/1.1\r\nHo")
        used.sendall(request("embeddings", {"input": "milk"}))
        assert used.recv(12) == b"HTTP/1.1 200"
        used.sendall(b"GET /hea")
        assert silent.recv(1) == half.recv(1) == b""
        assert used.makefile("rb").read().endswith(b"}")


def test_a_request_that_offers_http2_is_answered_in_http1(api):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}
    for _ in range(2):  # on one connection
        assert api.post("/v1/embeddings", json={"input": "milk"}, headers=offer).status_code == 200


def test_endless_headers_are_refused(api):
    with connect(api) as connection:
        connection.sendall(b"GET /health HTTP/1.1\r\nHost: ".ljust(65_537, b"a"))
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_the_cache_keeps_the_latest_few(tight):
    embed(tight, *"abcdef")
    tight.encoder.batches.clear()
    hits = metric(tight, "todolite_cache_hits_total")
    embed(tight, "F", "a", "e\tinbox", "e\twork")
    assert tight.encoder.batches == [["a", "e"]]
    assert metric(tight, "todolite_cache_hits_total") == hits + 2
    assert metric(tight, "todolite_cached_vectors") == 4


def test_metrics_name_routes_and_never_a_requests_words(api):
    assert "/docs" in api.get("/v1/secret?secret").json()["error"]["message"]
    assert api.get("/v1/search").status_code == 405
    assert metric(api, 'todolite_requests_total{route="other",status="404"}') == 1
    assert metric(api, 'todolite_requests_total{route="/v1/search",status="405"}') == 1
    assert "secret" not in api.get("/metrics").text


def test_the_docs_need_no_other_site(tight):
    page = tight.get("/docs").text
    assert "//" not in page
    links = re.findall('(?:src|href)="(.*?)"', page)
    assert len(links) == 3 and all(tight.get(link).is_success for link in links)
    search = tight.get("/openapi.json").json()["paths"]["/v1/search"]["post"]
    assert search["security"] and "Search" in str(search["requestBody"])
