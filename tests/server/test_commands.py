import json
from datetime import datetime

import jsonschema
import pytest

from todolite import Todos

ROWS = [
    ("buy milk", "Groceries", "a"),
    ("Buy milk!", "Groceries", "b"),
    ("eggs", "Groceries", "c"),
    ("pay rent", "Bills", "d"),
    ("pay tax", "Bills", 5),
    ("call mom", None, None),
]
DETAILS = {
    "created": ["2025-03-01T09:00:00+01:00", "2025-03-02", 1741000000, "31/03/2025", None, None],
    "parents": [None, None, None, None, "pay rent", None],
    "tags": [["errands"], None, ["#dairy", "errands"], [], None, None],
}
TODOS = [
    dict(zip(("description", "list", "id", "created", "parent", "tags"), (*row, *details), strict=True))
    for row, *details in zip(ROWS, *DETAILS.values(), strict=True)
]
LABELS, HOURS = ["low", None, "low", "high", " ", "high"], [0.5, None, "1", 2, "", 3]
NEEDED = {
    "search": {"query": "milk"},
    "duplicates": {},
    "duplicates_of": {"description": "milk"},
    "suggest": {"descriptions": ["bread"]},
    "fill": {},
    "group": {"by": "topic"},
    "predict": {},
}


def ask(api, route, todos):
    values = {"values": ["high"] * len(todos)} if route == "fill" else {}
    return api.post(f"/v1/{route}", json={"todos": todos} | NEEDED[route] | values)


def roughly(value):
    if isinstance(value, datetime):
        return value.isoformat()
    return pytest.approx(value, abs=1e-5) if isinstance(value, float) else value


@pytest.mark.parametrize(
    ("route", "options", "job"),
    [
        ("search", {"query": "milk", "top": 2}, lambda todos: todos.search("milk", 2)),
        ("duplicates", {}, Todos.duplicates),
        ("duplicates", {"threshold": 0.1, "clusters": True}, lambda it: it.duplicates(0.1, clusters=True)),
        ("duplicates_of", {"description": "Pay rent"}, lambda todos: todos.duplicates_of("Pay rent")),
        (
            "duplicates_of",
            {"description": "Pay tax", "parent": "pay rent"},
            lambda todos: todos.duplicates_of("Pay tax", parent="pay rent"),
        ),
        ("suggest", {}, Todos.suggest),
        (
            "suggest",
            {"descriptions": ["buy eggs"], "lists_only": True, "min_confidence": 0},
            lambda todos: todos.suggest("buy eggs", lists_only=True, min_confidence=0),
        ),
        ("fill", {"values": LABELS}, lambda todos: todos.fill(LABELS)),
        ("fill", {"values": LABELS, "min_confidence": 1}, lambda todos: todos.fill(LABELS, min_confidence=1)),
        ("fill", {"values": HOURS, "numeric": True}, lambda todos: todos.fill(HOURS, numeric=True)),
        ("group", {}, Todos.group),
        ("group", {"by": "topic"}, lambda todos: todos.group("topic")),
        ("predict", {}, Todos.predict),
        ("predict", {"probes": ["place"]}, lambda todos: todos.predict("place")),
    ],
)
def test_a_route_gives_the_librarys_answer(api, models, route, options, job):
    descriptions, lists, ids = zip(*ROWS, strict=True)
    table = job(Todos(descriptions, lists, ids=ids, **DETAILS, model=models / "encoder"))
    expected = table.drop_columns([*{"user", "file", "other_file"} & {*table.column_names}]).to_pylist()
    found = api.post(f"/v1/{route}", json={"todos": TODOS} | options).json()["data"]
    assert found and found == [{name: roughly(value) for name, value in row.items()} for row in expected]


def test_ids_and_list_names_come_back_as_they_were_sent(api):
    sent = [("u1@example.com", "ann@example.com"), (" 007 ", "Shared with bo@example.com"), ("1.0", "Home")]
    todos = [{"description": "pay rent", "id": id, "list": name} for id, name in sent]
    rows = api.post("/v1/group", json={"todos": todos}).json()["data"]
    assert [(row["id"], row["list"]) for row in rows] == sent
    body = {"todos": todos[:1], "descriptions": ["pay rent"], "min_confidence": 0}
    assert api.post("/v1/suggest", json=body).json()["data"][0]["suggested_list"] == "ann@example.com"


def test_a_boolean_is_filled_in_jsons_spelling(api):
    body = {"todos": TODOS, "values": [True, True, None, True, True, True]}
    assert [row["value"] for row in api.post("/v1/fill", json=body).json()["data"]] == ["true"]


def test_a_body_may_start_with_a_byte_order_mark(api):
    """As PowerShell and Notepad write one."""
    reply = api.post("/v1/search", content='{"query": "milk", "todos": []}'.encode("utf-8-sig"))
    assert reply.json() == {"data": []}


def test_a_time_comes_back_in_utc_and_a_doubtful_one_is_named(api):
    todos = [{"description": "a", "created": each} for each in ("2025-03-01T09:00:00+01:00", "03/04/2025")]
    reply = api.post("/v1/group", json={"todos": todos}).json()
    assert [row["created"] for row in reply["data"]] == ["2025-03-01T08:00:00", None]
    assert "'03/04/2025' could be day-first or month-first" in reply["warnings"][0]


@pytest.mark.parametrize("route", NEEDED)
def test_a_reply_warns_of_other_languages_and_the_next_does_not(api, route):
    todos = [{"description": text} for text in ("odebrać paczkę z poczty", "полить цветы")]
    (warning,) = ask(api, route, todos).json()["warnings"]
    assert "2 of the to-dos" in warning
    assert "warnings" not in ask(api, route, TODOS).json()


def test_the_largest_request_is_answered(api):
    todos = [{"description": "pay rent", "id": at, "created": "2025-03-01T09:00:00Z"} for at in range(50_000)]
    (row,) = api.post("/v1/search", json={"todos": todos, "query": "rent"}).json()["data"]
    assert row["repeats"] == 50_000


@pytest.mark.parametrize(
    ("route", "options"),
    [
        *((route, {}) for route in NEEDED),
        ("duplicates", {"clusters": True}),
        ("fill", {"values": [*HOURS, 1], "numeric": True}),
    ],
)
def test_each_example_in_the_docs_finds_rows_of_the_documented_type(api, route, options):
    docs = api.get("/openapi.json").json()
    schemas, operation = docs["components"]["schemas"], docs["paths"][f"/v1/{route}"]["post"]
    takes, gives = (
        each["content"]["application/json"]["schema"]
        for each in (operation["requestBody"], operation["responses"]["200"])
    )
    (example,) = schemas[takes["$ref"].rpartition("/")[2]]["examples"]
    reply = api.post(f"/v1/{route}", json=example | options).json()
    assert reply["data"] and "warnings" not in reply
    closed = {name: {"additionalProperties": False} | schema for name, schema in schemas.items()}
    jsonschema.validate(reply, gives | {"components": {"schemas": closed}})


def test_done_and_recurring_count(api):
    todos = [{"description": "pay rent", "done": True}, {"description": "pay rent", "recurring": True}]
    assert api.post("/v1/duplicates", json={"todos": todos}).json() == {"data": []}
    assert [row["row"] for row in api.post("/v1/suggest", json={"todos": todos}).json()["data"]] == [2]


def test_a_second_request_encodes_only_what_is_new(api):
    api.post("/v1/search", json={"todos": TODOS, "query": "milk"})
    api.encoder.batches.clear()
    api.post("/v1/search", json={"todos": [*TODOS, {"description": "mend the gate"}], "query": "milk"})
    assert api.encoder.batches == [["mend the gate"]]


@pytest.mark.parametrize("route", NEEDED)
@pytest.mark.parametrize("texts", [[], [""], ["\u200b", "\U0001f95b", "\u725b\u4e73", "...", "\x1b[2J\n"]])
def test_an_owner_with_nothing_readable_gets_an_answer(api, route, texts):
    todos = [{"description": text, "list": text} for text in texts]
    reply = ask(api, route, todos)
    assert reply.status_code == 200, reply.text


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("embeddings", b"", "Invalid JSON"),
        ("embeddings", b'{"input": "\xff"}', "Invalid JSON"),
        ("embeddings", b"[" * 1000, "Invalid JSON"),
        ("embeddings", {"input": "\ud800"}, "Invalid JSON"),
        ("embeddings", {"input": "a\0"}, "NUL"),
        ("embeddings", {"input": None}, "input"),
        ("embeddings", [], "object"),
        ("group", {"todos": [{"description": "a", "id": "\udc00"}]}, "Invalid JSON"),
        ("group", {"todos": [{"description": "a", "list": "\0"}]}, "todos.0.list: A text holds a NUL"),
        ("group", {"todos": [{"description": "a", "id": id} for id in (1, 2, "1")]}, "0 and 2 have the same"),
        ("group", {"todos": [{"description": "a", "list_name": "b"}]}, "todos.0.list_name"),
        ("group", {"todos": [], "by": "colour"}, "topic"),
        ("group", {"todos": [{"description": ""}] * 50_001}, "at most 50000"),
        ("duplicates", {"todos": [], "threshold": float("nan")}, "threshold"),
        ("search", {"todos": TODOS, "query": "\u200b"}, "some words"),
        ("search", {"todos": TODOS, "query": "a", "top": 10**30}, "top"),
        ("suggest", {"todos": TODOS, "descriptions": []}, "at least 1"),
        ("suggest", {"todos": TODOS, "descriptions": [" "]}, "empty"),
        ("fill", {"todos": TODOS, "values": ["low"]}, "values: Got 1 for 6 to-dos"),
        ("fill", {"todos": TODOS, "values": [None] * 6}, "No to-do has a value"),
        ("fill", {"todos": TODOS, "values": LABELS, "numeric": True}, "as one number"),
        ("predict", {"todos": TODOS, "probes": ["colour"]}, "no probe 'colour'"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_explained(api, route, body, message):
    reply = api.post(f"/v1/{route}", content=body if isinstance(body, bytes) else json.dumps(body))
    assert reply.status_code == 400
    assert message in reply.json()["error"]["message"]
