import shutil

import pyarrow as pa
import pytest
from playwright.sync_api import sync_playwright

from todolite.report.page.render import render_page
from todolite.report.page.results import Results

TEXTS = pa.list_(pa.string())
TYPES = {
    **dict.fromkeys(["tokens", "tags_before", "tags", "core_elements", "noncore_elements"], TEXTS),
    **dict.fromkeys(["count", "row", "rows", "rank", "trial", "todos"], pa.int64()),
    **dict.fromkeys(["confidence", "weight", "score"], pa.float32()),
    **dict.fromkeys(["low", "high", "gain", "gain_low", "gain_high"], pa.float64()),
}
COLUMNS = {
    "todos": "description list count source",
    "rejected": "file row reason description",
    "parsed": "text tokens tags_before tags verb object preposition source",
    "completions": "description list completion source rank confidence evidence",
    "commonsense": "text relation generation rank source",
    "frames": "text target frame source core_elements noncore_elements",
    "frame_elements": "element weight",
    "facets": "description list source",
    "dataset": "description list split",
    "label_quality": "measure data system score rows",
    "probes": "labels dataset task metric encoder trial score",
    "list_scores": "owners owner encoder measure todos score low high gain gain_low gain_high",
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def results():
    """Builds Results from rows given as tuples. A table that is left out is empty."""

    def table(columns, rows):
        schema = pa.schema({name: TYPES.get(name, pa.string()) for name in columns})
        return pa.Table.from_pylist([dict(zip(columns, row, strict=True)) for row in rows], schema)

    def build(dropped=None, studies=None, verdict="Too few to tell.", **rows):
        tables = {name: table(columns.split(), rows.get(name, [])) for name, columns in COLUMNS.items()}
        return Results(**tables, verdict=verdict, studies=studies or {}, dropped=dropped or {})

    return build


@pytest.fixture(scope="module")
def chromium():
    installed = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed, args=QUIET)


@pytest.fixture
def open_report(chromium, tmp_path):
    """Opens a report from disk. Any request, dialog, script error or console message fails the test."""
    file, problems = tmp_path / "report.html", []
    page = chromium.new_page(offline=True)
    page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))

    def open_page(report):
        file.write_bytes(report if isinstance(report, bytes) else render_page(report))
        page.goto(file.as_uri())
        return page

    open_page.problems = problems
    yield open_page
    page.close()
    assert problems == []
