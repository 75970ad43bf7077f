import csv
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pytest
from playwright.sync_api import sync_playwright

from todolite.engine.artifacts import read_table, write_table
from todolite.report.page.render import render_page
from todolite.stages import paths
from todolite.stages.report import STAGE, read_results
from todolite.store import Store

TEXTS = pa.list_(pa.string())
TYPES = {
    **dict.fromkeys(["tokens", "tags_before", "tags", "core_elements", "noncore_elements"], TEXTS),
    **dict.fromkeys(["completions", "needs", "intents", "action", "setting", "place", "time"], TEXTS),
    **dict.fromkeys(["count", "row", "rows", "rank", "trial", "todos"], pa.int64()),
    **dict.fromkeys(["confidence", "weight", "score"], pa.float32()),
    **dict.fromkeys(["low", "high", "gain", "gain_low", "gain_high", "accuracy"], pa.float64()),
    "matched": pa.bool_(),
}
COLUMNS = {
    "todos": "description list count source",
    "rejected": "file row reason description",
    "held_out": "description list",
    "parsed": "text tokens tags_before tags verb object preposition source",
    "completions": "description list completion source rank confidence evidence",
    "commonsense": "text relation generation rank source",
    "frames": "text target frame source core_elements noncore_elements",
    "frame_elements": "element weight",
    "facets": "description list source topic action setting place time",
    "lists": "user description list source",
    "topics": "text source",
    "llm_labels": "description list kind label model",
    "dataset": "description list split completions needs intents",
    "label_quality": "measure data system score rows",
    "completion_sample": "source verdict",
    "probes": "labels dataset task metric encoder trial score",
    "list_scores": "owners owner encoder measure todos score low high gain gain_low gain_high",
    "facet_scores": "facet system accuracy low high rows",
    **dict.fromkeys(
        (path.stem for path in paths.JUDGED),
        "file row description list kind label verdict correction source matched",
    ),
}
PHONE = {"width": 360, "height": 700}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def job():
    """Stands in for the engine's, in the current folder."""

    def store(*inputs):
        made = Store()
        made.add(**{path.stem: path for path in inputs})
        return made

    return SimpleNamespace(read=read_table, file=Path, store=store, read_extras=dict, draft=Path)


@pytest.fixture
def artifacts(job, tmp_path, monkeypatch):
    """Writes the stage's inputs from tables or tuples, and returns a job. A table left out is empty."""
    monkeypatch.chdir(tmp_path)

    def write(dropped=None, studies=None, verdict="Too few to tell.", losses=(), own_facets=(), **rows):
        for path in STAGE.inputs:
            (path.parent if path.suffix else path).mkdir(parents=True, exist_ok=True)
            if path.suffix == ".parquet":
                columns = {name: TYPES.get(name, pa.string()) for name in COLUMNS[path.stem].split()}
                columns |= dict.fromkeys(own_facets if path == paths.FACETS else (), TEXTS)
                if not isinstance(table := rows.get(path.stem, []), pa.Table):
                    own = [dict(zip(columns, row, strict=True)) for row in table]
                    table = pa.Table.from_pylist(own, pa.schema(columns))
                write_table(path, table, (dropped or {}).get(path.stem))
        with paths.TASK_LOSSES.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("step", "task", "loss", "validation", "phase"), *losses])
        weights = {"need": 1, "need_match": 0, "intent": 0, "intent_match": 1, "lists": 0, "unigram": 0}
        card = {"examples": 12, "train": {"task_weights": weights}}
        (paths.CHECKPOINT / "checkpoint.json").write_text(json.dumps(card))
        (paths.FRAME_MODEL / "lexicon.json").write_text(
            json.dumps({"events": {"Getting": [], "Commerce_buy": []}})
        )
        paths.VERDICT.write_text(json.dumps(verdict if isinstance(verdict, dict) else {"verdict": verdict}))
        job.read_extras = lambda: {Path(name): table for name, table in (studies or {}).items()}
        return job

    return write


@pytest.fixture
def results(artifacts):
    return lambda **rows: read_results(artifacts(**rows))


@pytest.fixture
def small_rows():
    """Five to-dos and two examples from outside the corpus, few enough to work out every figure on paper."""
    tags = list("VNIN")
    return {
        "todos": [
            ("buy milk", "inbox", 9, "/home/ann/private/todos.csv"),
            ("call mom about trip", "inbox", 1, "starter"),
            ("milk", "costco", 1, "starter"),
            ("milk", "inbox", 1, "starter"),
            ("run", "inbox", 1, "starter"),
        ],
        "rejected": [("C:\\private\\old.csv", row, "no_letters", str(row)) for row in (7, 8)],
        "held_out": [("call mom about trip", "inbox")],
        "parsed": [
            ("buy milk", ["buy", "milk"], ["NN", "NN"], ["VB", "NN"], "buy", "milk", None, "ngrams"),
            ("call mom about trip", list("abcd"), tags, tags, "call", "mom", "about", "tagger"),
            ("milk", ["milk"], ["NN"], ["NN"], None, None, None, "tagger"),
            ("run", ["run"], ["VB"], ["VB"], "run", None, None, "tagger"),
            ("costco", ["costco"], ["NN"], ["VB"], "costco", None, None, "imperatives"),
        ],
        "completions": [
            ("buy milk", "inbox", "buy milk", "itself", 1, 1.0, None),
            ("milk", "costco", "buy milk", "wordnet", 2, 0.5, "a food"),
            ("milk", "costco", "buy milk at costco", "template", 1, 0.9, "costco is a shop"),
            ("run", "inbox", "run", "itself", 1, 0.95, None),
        ],
        "commonsense": [
            ("buy milk", "xNeed", "to find a shop", 1, "beam"),
            ("buy milk at costco", "xIntent", "to have breakfast", 1, "beam"),
        ],
        "frames": [
            ("buy milk at costco", "buy", "Commerce_buy", "identifier", ["Buyer"], ["Place"]),
            ("run", "run", "Self_motion", "wordnet", [], []),
        ],
        "frame_elements": [("Buyer", 0.8), ("Place", 0.25)],
        "own_facets": ['the "team"'],
        "facets": [
            ("milk", "costco", "verb", "milk", ["buy"], [], [], [], []),
            ("milk", "costco", "own_example", "milk", [], [], [], [], ["kitchen"]),
            (
                "milk",
                "inbox",
                "starter",
                "milk",
                ["buy"],
                ["out"],
                ["supermarket"],
                ["weekend", "evening"],
                [],
            ),
            ("almond milk", "shop", "starter", "almond milk", ["buy"], [], [], [], []),
        ],
        "lists": [("ann", "milk", "costco", "corpus"), ("bo", "tent", "camping", "starter")],
        "topics": [("milk", "wordnet")],
        "dataset": [
            ("buy milk", "inbox", "train", ["buy milk"], ["to find a shop"], []),
            ("milk", "costco", "train", ["buy milk at costco", "buy milk"], [], ["to have breakfast"]),
            ("run", "inbox", "validation", ["run"], [], []),
        ],
        "label_quality": [
            ("Main verb right", "model-labelled starter set", "tagger alone", 0.75, 200),
            ("Main verb right", "model-labelled starter set", "with n-grams", None, 0),
        ],
        "probes": [
            ("human", "ms-latte", "place", "f1", "todolite", 0, 0.6),
            ("human", "ms-latte", "place", "f1", "todolite", 1, 0.8),
            ("model", "starter", "intent", "accuracy", "todolite", 0, 0.5),
        ],
        "dropped": {"todos": {"no_letters": 2}, "completions": {"no_completion": 2}},
    }


@pytest.fixture
def small(results, small_rows):
    return results(**small_rows)


class Report:
    """A page, with what a reader sees on it and does with it."""

    def __init__(self, page):
        self._page = page

    def __getattr__(self, name):
        return getattr(self._page, name)

    def rows(self, table, which=""):
        script = (
            "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()).filter(Boolean))"
        )
        return self.locator(f"{table} tbody tr{which}").evaluate_all(script)

    def listed(self):
        return self.locator("#todos .description").all_text_contents()

    def opened(self, description, list_name):
        row = self.locator(
            f'.todo:has(.description:text-is("{description}")):has(.list:text-is("{list_name}"))'
        )
        row.locator("> summary").click()
        return row

    def labels(self, row):
        """Each group's title, text and source."""
        script = """all => all.map(label => [label.closest(".kind").querySelector("h4"),
            ...label.querySelectorAll(".text, .source")].map(each => each.textContent))"""
        return list(map(tuple, row.locator(".label").evaluate_all(script)))

    def on_a_phone(self):
        self.set_viewport_size(PHONE)
        return self

    def scrolls_sideways(self):
        return self.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")

    def downloaded(self, button):
        with self.expect_download() as download:
            self.locator(button).press("Enter")
        path = download.value.path()
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        with path.open(encoding="utf-8-sig", newline="") as file:
            return download.value.suggested_filename, list(csv.reader(file))


@pytest.fixture(scope="module")
def chromium():
    installed = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed, args=QUIET)


@pytest.fixture
def open_report(chromium, tmp_path):
    """Opens a report from disk. Any request, dialog, script error or console message fails the test."""
    file, problems = tmp_path / "report.html", []
    context = chromium.new_context(offline=True)
    context.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
    context.on("console", lambda message: problems.append(message.text))
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    context.set_default_timeout(60_000)
    first = context.new_page()

    def open_page(report, view="", new_tab=False):
        file.write_bytes(report if isinstance(report, bytes) else render_page(report))
        page = context.new_page() if new_tab else first
        page.goto("about:blank")
        page.goto(file.as_uri() + view)
        return Report(page)

    open_page.problems = problems
    yield open_page
    context.close()
    assert problems == []
