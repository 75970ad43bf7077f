"""Wide tables at a phone's width, those that only some projects fill among them."""

import pyarrow as pa
import pytest
from playwright.sync_api import expect

ENCODERS = ["todolite", "fast", "all-mpnet-base-v2", "TF-IDF", "base"]
MEASURES = ["intent", "where", "when", "same place", "verb in list", "mean"]


@pytest.fixture
def page(open_report, results, small_rows):
    measures = [
        {"encoder": encoder, "measure": measure, "score": 0.5 + at / 20, "low": 0.4, "high": 0.8}
        for at, encoder in enumerate(ENCODERS)
        for measure in MEASURES
    ]
    speeds = [{"encoder": encoder, "todos_per_second": 4.0**at} for at, encoder in enumerate(ENCODERS)]
    small_rows["probes"] = [("human", "ms-latte", "coloc", "f1", encoder, 0, 0.5) for encoder in ENCODERS]
    small_rows["list_scores"] = [
        ("seen owners", owner, encoder, "mean", 40, *[0.5] * 6)
        for owner in ("ann@example.com", "bo", None)
        for encoder in ENCODERS
    ]
    studies = {"measures": pa.Table.from_pylist(measures), "speeds": pa.Table.from_pylist(speeds)}
    return open_report(results(**small_rows, studies=studies)).on_a_phone()


def test_a_swiped_table_keeps_its_rows_names_and_says_which_columns_are_hidden(page):
    tables = {"Overlap": "parse: ngrams →", "Human labels": "base →", "Six measures": "mean →"}
    regions = {page.get_by_role("region", name=name): end for name, end in tables.items()}
    for region, end in (regions | {page.locator("#on-lists .scroll").last: "base →"}).items():
        hint, name = region.locator("xpath=preceding-sibling::p[1]"), region.locator("tbody tr > *").first
        expect(hint).to_contain_text(end)
        before = name.bounding_box()["x"]
        region.evaluate("region => region.scrollTo(region.scrollWidth, 0)")
        expect(hint).not_to_contain_text("→")
        assert "←" in hint.inner_text() and name.bounding_box()["x"] == before
    assert not page.scrolls_sideways()
    page.set_viewport_size({"width": 1400, "height": 700})
    expect(page.locator(".swipe:visible")).to_have_count(0)


def test_label_quality_and_the_studies_are_whole(page):
    assert page.rows("#quality")[0] == ["tagger alone", "200", "75.0%"]
    assert page.rows("#studies")[0] == ["todolite", *[".500 ± .200"] * len(MEASURES)]
    names = page.locator("#trade-off g text")
    assert sorted(names.all_text_contents()) == sorted(ENCODERS)
    for box in (each.bounding_box() for each in names.all()):
        assert box["height"] >= 9, "a name is large enough to read"
