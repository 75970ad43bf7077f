import pytest


def test_a_row_opens_to_every_label_with_facets_first(open_report, small):
    page = open_report(small)
    milk = page.opened("milk", "costco")
    assert page.labels(milk) == [
        ("action", "buy", "verb"),
        ('the "team"', "kitchen", "own_example"),
        ("completions", "buy milk at costco", "template"),
        ("completions", "buy milk", "wordnet"),
        ("needs", "to find a shop", "beam"),
        ("intents", "to have breakfast", "beam"),
        ("frames", "Commerce_buy", "identifier"),
        ("list", "costco", "corpus"),
        ("topic", "has a topic", "wordnet"),
    ]
    assert "Buyer. Non-core: Place\N{NO-BREAK SPACE}0.25" in milk.inner_text()
    assert milk.locator(".label", has_text="does not train").locator(".text").inner_text() == "to find a shop"
    assert page.opened("buy milk", "inbox").locator(".changed").all_text_contents() == ["VB"]
    assert "validation row" in page.opened("run", "inbox").inner_text()
    assert "outside the corpus" in page.opened("almond milk", "shop").inner_text()
    assert page.labels(page.opened("tent", "camping")) == [("list", "camping", "starter")]
    [bare] = page.locator(".todo", has_text="no label").all()
    assert "call mom about trip" in bare.inner_text() and "held out" in bare.inner_text()


def test_a_source_shows_its_own_labels_and_what_it_missed(open_report, small):
    page = open_report(small)
    for source, text in [("frames", "frame: Self_motion"), ("completions", "buy milk (0.50)")]:
        page.select_option("#filter", label=f"{source}: wordnet (1)")
        assert page.locator(".brief").all_text_contents() == [f"{text} wordnet"]
    assert "kumquats" in page.inner_text("#meaning")
    milk = page.opened("milk", "costco")
    assert page.labels(milk) == [("completions", "buy milk", "wordnet")]
    milk.get_by_text("Show all its labels").click()
    assert len(page.labels(milk)) == 9
    page.fill("#search", "breakfast")
    assert page.listed() == []
    page.fill("#search", "")
    page.check("#missed")
    assert sorted(page.listed()) == ["call mom about trip", "milk"], "the others have another source's"


def test_a_search_puts_the_exact_match_first_and_confidence_sorts(open_report, small):
    page = open_report(small)
    for phrase, expected in [
        (" MILK", ["milk", "milk", "buy milk", "almond milk"]),
        ("buy milk", ["buy milk", "milk"]),
        ("breakfast", ["milk"]),
        (".*", []),
    ]:
        page.fill("#search", phrase)
        assert page.listed() == expected
    assert page.inner_text("#status") == "No to-dos match"
    page.fill("#search", "")
    for order, expected in [("low", ["milk", "run", "buy milk"]), ("high", ["buy milk", "run", "milk"])]:
        page.select_option("#sort", order)
        assert page.listed()[:3] == expected


def test_a_search_looks_past_accents_and_curly_quotes(open_report, results):
    texts = ["mom's café", "resume", "ñandú"]
    page = open_report(results(todos=[(text, "inbox", 1, "starter") for text in texts]))
    for phrase, text in zip(
        ["Mom\N{RIGHT SINGLE QUOTATION MARK}s cafe", "résumé", "nandu"], texts, strict=True
    ):
        page.fill("#search", phrase)
        assert page.listed() == [text]


def test_the_least_confident_labels_come_first_in_the_rows_and_the_export(open_report, results):
    confidences = {"tea": [1.0, 0.2], "rent": [0.5], "gym": [0.9, 0.3, 0.2], "misc": []}
    made = results(
        todos=[(text, "inbox", 1, "starter") for text in confidences],
        completions=[
            (text, "inbox", f"do {text} {rank}", "superstring", rank, confidence, None)
            for text, own in confidences.items()
            for rank, confidence in enumerate(own, 1)
        ],
    )
    page = open_report(made, "#browser?sort=low")
    assert page.listed()[2:] == ["rent", "misc"]
    assert all("(0.20)" in text for text in page.locator(".brief").all_inner_texts()[:2])
    _, [_, *rows] = page.downloaded("#export")
    assert [row[6] for row in rows] == ["0.2", "0.2", "0.3", "0.5", "0.9", "1", ""]


def test_after_following_a_count_the_links_work_and_back_finds_the_place(open_report, small):
    page = open_report(small)
    count = page.get_by_label("1 to-dos with frames wordnet")
    count.scroll_into_view_if_needed()
    place = count.bounding_box()["y"]
    count.click()
    assert page.listed() == ["run"]
    for name, section in [
        ("Label browser", "#browser"),
        ("Label browser", "#browser"),
        ("Corpus", "#corpus"),
    ]:
        page.get_by_role("link", name=name, exact=True).click()
        assert page.locator(f"{section} h2").bounding_box()["y"] < 300
    page.go_back()
    page.go_back()
    page.wait_for_selector("#status:text-is('1 to 7 of 7')")
    assert count.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_the_url_keeps_the_view_through_reload_and_back(open_report, results):
    names = [f"item {at:02}" for at in range(30)]
    made = results(todos=[(name, "inbox", 1, "starter") for name in names])
    page = open_report(made, "#browser?page=x&source=gone&only=constructor&sort=%")
    first = page.listed()
    assert page.is_disabled("#previous")
    page.click("#next")
    second = page.listed()
    assert sorted(first + second) == names != first + second and page.is_disabled("#next")
    page.locator("#search").press_sequentially("m 0")
    page.opened("item 03", "inbox")
    page.get_by_role("link", name="Corpus", exact=True).click()
    page.reload()
    assert sorted(page.listed()) == names[:10] and page.input_value("#search") == "m 0"
    assert page.inner_text(".todo[open] .description") == "item 03"
    page.go_back()
    page.go_back()
    page.wait_for_selector("#status:text-is('26 to 30 of 30')")
    assert page.listed() == second


def test_the_export_has_the_labels_in_view_on_every_page_and_no_formula(open_report, results):
    texts = ["=1+1", " -x", "@a", '+é, "b"\nc', *(f"item {at}" for at in range(30))]
    made = results(
        todos=[(text, "inbox", 1, "starter") for text in texts],
        completions=[
            (t, "inbox", f"do {t}", source, 1, 0.5, None) for t in texts for source in ("llm", "itself")
        ],
    )
    page = open_report(made, "#browser?source=completions:llm")
    name, [header, *rows] = page.downloaded("#export")
    assert (name, ",".join(header)) == (
        "labels.csv",
        "description,list,use,kind,label,source,confidence,trains",
    )
    assert sorted(rows) == sorted(
        [t if t[0] == "i" else f"'{t}", "inbox", "partly", "completion", f"do {t}", "llm", "0.5", "false"]
        for t in texts
    )
