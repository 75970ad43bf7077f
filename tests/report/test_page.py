import re

import pytest

from todolite.report.page.render import render_page

MARKUP = [
    "<img src=x onerror=alert(1)>",
    "</script><script>alert(2)</script>",
    "<!-- <script>",
    "{{ 7 * 7 }} {% raw %}",
    '"><svg onload=alert(3)> &amp;',
]
DASH = "\N{EN DASH}"


@pytest.fixture
def small(results):
    """Five to-dos, few enough to work out every figure on paper."""
    return results(
        todos=[
            ("buy milk", "inbox", 9, "/home/ann/private/todos.csv"),
            ("call mom about trip", "inbox", 1, "starter"),
            ("milk", "costco", 1, "starter"),
            ("milk", "inbox", 1, "starter"),
            ("run", "inbox", 1, "starter"),
        ],
        rejected=[("C:\\private\\old.csv", row, "no_letters", str(row)) for row in (7, 8)],
        parsed=[
            ("buy milk", ["buy", "milk"], ["NN", "NN"], ["VB", "NN"], "buy", "milk", None, "ngrams"),
            (
                "call mom about trip",
                list("abcd"),
                list("VNIN"),
                list("VNIN"),
                "call",
                "mom",
                "about",
                "tagger",
            ),
            ("milk", ["milk"], ["NN"], ["NN"], None, None, None, "tagger"),
            ("run", ["run"], ["VB"], ["VB"], "run", None, None, "tagger"),
            ("costco", ["costco"], ["NN"], ["VB"], "costco", None, None, "imperatives"),
        ],
        completions=[
            ("buy milk", "inbox", "buy milk", "itself", 1, 1.0, None),
            ("milk", "costco", "buy milk", "superstring", 2, 0.5, "seen 9 times"),
            ("milk", "costco", "buy milk at costco", "template", 1, 0.9, "costco is a shop"),
            ("run", "inbox", "run", "itself", 1, 1.0, None),
        ],
        commonsense=[
            ("buy milk", "xNeed", "to find a shop", 1, "beam"),
            ("buy milk at costco", "xIntent", "to have breakfast", 1, "beam"),
        ],
        frames=[("buy milk at costco", "buy", "Commerce_buy", "identifier", ["Buyer"], ["Place"])],
        frame_elements=[("Buyer", 0.8), ("Place", 0.25)],
        dataset=[("buy milk", "inbox", "train"), ("milk", "costco", "validation"), ("run", "inbox", "train")],
        label_quality=[
            ("Main verb right", "model-labelled starter set", "tagger alone", 0.75, 200),
            ("Main verb right", "model-labelled starter set", "with n-grams", None, 0),
        ],
        probes=[
            ("human", "ms-latte", "place", "f1", "todolite", 0, 0.6),
            ("human", "ms-latte", "place", "f1", "todolite", 1, 0.8),
            ("model", "starter", "intent", "accuracy", "todolite", 0, 0.5),
        ],
        dropped={"ingest": {"no_letters": 2}, "parse": {}, "completions": {"no_completion": 2}},
    )


def everywhere(results, texts, width=1):
    """Results that have each of `texts` in every text column."""
    return results(
        todos=[(t, t, 1, t) for t in texts],
        rejected=[(t, 1, t, t) for t in texts],
        parsed=[(t, *[[t] * width] * 3, t, t, t, t) for t in texts],
        completions=[(t, t, t, t, 1, float("nan"), t) for t in texts],
        commonsense=[(t, relation, t, 1, t) for t in texts for relation in ("xNeed", "xIntent")],
        frames=[(t, t, t, t, [t] * width, [t] * width) for t in texts],
        frame_elements=[(t, 0.5) for t in texts],
        dataset=[(t, t, t) for t in texts],
        label_quality=[(t, t, t, float("nan"), 1) for t in texts],
        probes=[(labels, t, t, "f1", "base", 0, 0.5) for t in texts for labels in ("human", "user", "model")],
        list_scores=[("seen owners", t, "base", "mean", 1, *[0.5] * 6) for t in (*texts, None)],
        verdict=texts[0],
        dropped={"ingest": dict.fromkeys(texts, 1)},
    )


def rows(page, table):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()).filter(Boolean))"
    return page.locator(f"{table} tbody tr").evaluate_all(script)


def listed(page):
    return page.locator("#todos .description").all_text_contents()


def test_corpus_statistics_count_each_to_do_once_and_leave_list_names_out(open_report, small):
    page = open_report(small)
    assert page.locator("#headline dd").all_text_contents() == ["5", "2", "60.0%", "40.0%", "20.0%", "2"]
    assert [row[1:] for row in rows(page, "#figures")] == [
        ["1.8", "2.4"],
        ["40.0%", "87.8%"],
        ["66.7%", "75.1%"],
        ["33.3%", "12.7%"],
    ]
    assert rows(page, "#lengths")[:4] == [["1", "3"], ["2", "1"], ["3", "0"], ["4", "1"]]
    assert rows(page, "#lists") == [["inbox", "4", "75.0%"], ["costco", "1", "0.0%"]]
    assert rows(page, "#verbs") == [["buy", "1"], ["call", "1"], ["run", "1"]]
    assert "different corpus" in page.inner_text("#corpus")


def test_coverage_overlap_and_drop_reasons(open_report, small):
    page = open_report(small)
    assert rows(page, "#coverage") == [
        ["parse", "4", "5", "100.0%"],
        ["tagger", "3", "4", "80.0%"],
        ["ngrams", "1", "1", "20.0%"],
        ["completions", "4", "3", "60.0%"],
        ["itself", "2", "2", "40.0%"],
        ["superstring", "1", "1", "20.0%"],
        ["template", "1", "1", "20.0%"],
        ["commonsense", "2", "2", "40.0%"],
        ["beam", "2", "2", "40.0%"],
        ["frames", "1", "1", "20.0%"],
        ["identifier", "1", "1", "20.0%"],
        ["facets", "0", "0", "0.0%"],
    ]
    overlap = rows(page, "#overlap")
    assert overlap[0] == ["parse", "tagger", "·", "25", "25", "25", "25", "25"]
    assert overlap[2] == ["completions", "itself", "50", "50", "·", "·", "50", "·"]
    assert rows(page, "#dropped") == [["ingest", "no_letters", "2"], ["completions", "no_completion", "2"]]
    assert rows(page, "#rejected") == [["old.csv", "no_letters", "2", "7"]]


def test_quality_and_probe_scores_keep_their_origins_apart(open_report, small):
    page = open_report(small)
    assert rows(page, "#quality") == [["tagger alone", "200", "75.0%"], ["with n-grams", "0", DASH]]
    human, model = page.locator("#probes h3").all_text_contents()
    assert human == "Human labels" and model.startswith("Model-labelled")
    assert rows(page, "#probes .scroll:first-of-type") == [["ms-latte", "place", "F1", ".700 ± .100"]]


def test_the_verdict_leads_and_the_lists_are_shown_by_group_and_by_owner(open_report, results):
    figures = {"todolite": (0.5, 0.4, 0.6, 0.1, 0.08, 0.12), "base": (0.4, 0.35, 0.45, 0, 0, 0)}
    owners = {"seen owners": ["ann", "", None], "/home/ann/private/team.csv": ["bo", None]}
    scores = [
        (group, owner, encoder, measure, 40, *own)
        for group, names in owners.items()
        for owner in names
        for encoder, own in figures.items()
        for measure in ("search", "mean")
    ]
    page = open_report(results(list_scores=scores, verdict="todolite is better than its base on your lists."))
    assert page.inner_text("header #verdict") == "todolite is better than its base on your lists."
    titles = page.locator("#on-lists h3").all_text_contents()
    assert titles == ["Lists: seen owners", "Lists: seen owners, one by one", "Lists: team.csv"]
    assert rows(page, "#on-lists")[:4] == [
        ["todolite", ".500 ± .100", ".500 ± .100", "+.100 ± .020"],
        ["base", ".400 ± .050", ".400 ± .050"],
        ["ann", "40", ".500 ± .100", ".400 ± .050"],
        ["(no user)", "40", ".500 ± .100", ".400 ± .050"],
    ]
    ids = page.locator("[id]").evaluate_all("all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))


def test_search_and_filter(open_report, small):
    page = open_report(small)
    assert len(listed(page)) == 5 and "All 5 to-dos" in page.inner_text("#extent")
    for phrase, expected in [(" MOM", ["call mom about trip"]), ("breakfast", ["milk"]), (".*", [])]:
        page.fill("#search", phrase)
        assert listed(page) == expected
    assert page.inner_text("#status") == "No to-dos match"
    page.fill("#search", "")
    page.select_option("#filter", label="completions: no label (2)")
    assert listed(page) == ["call mom about trip", "milk"]
    page.select_option("#filter", label="completions: itself (2)")
    assert listed(page) == ["buy milk", "run"]
    page.fill("#search", "milk")
    assert listed(page) == ["buy milk"]


def test_a_row_opens_to_its_labels(open_report, small):
    page = open_report(small)
    buy, _, milk, *_ = page.locator("details").all()
    assert "Commerce_buy" not in milk.inner_text()
    milk.locator("summary").click()
    assert milk.locator("h4").all_inner_texts() == ["buy milk at costco", "buy milk"]
    first = " ".join(milk.locator(".completion").first.inner_text().split())
    assert first == (
        "buy milk at costco template · confidence 0.90 · costco is a shop "
        "Needs none Intents to have breakfast "
        "Frame Commerce_buy from “buy” · identifier Core, weight 1: Buyer Non-core: Place 0.25"
    )
    assert buy.locator(".changed").all_text_contents() == ["VB"]


def test_paging_reaches_every_to_do_and_a_search_starts_over(open_report, results):
    names = [f"item {at:02}" for at in range(30)]
    page = open_report(results(todos=[(name, "inbox", 1, "starter") for name in names]))
    assert listed(page) == names[:25] and page.is_disabled("#previous")
    page.click("#next")
    assert listed(page) == names[25:] and page.is_disabled("#next")
    page.click("#previous")
    assert page.inner_text("#status") == "1 to 25 of 30"
    page.click("#next")
    page.fill("#search", "item 0")
    assert listed(page) == names[:10]


def test_markup_stays_text_in_every_column(open_report, results):
    page = open_report(everywhere(results, MARKUP))
    assert listed(page) == page.locator("#todos h4").all_text_contents() == MARKUP
    assert sorted(row[0] for row in rows(page, "#lists")) == sorted(MARKUP)
    assert [row[0] for row in rows(page, "#on-lists")] == ["base", *MARKUP]
    assert page.inner_text("#verdict") == MARKUP[0]
    for text in MARKUP:
        page.fill("#search", text)
        assert listed(page) == [text]
        page.click("summary")
        assert page.locator("img, [onerror], [onload]").count() == 0
    assert page.locator("script").count() == 2


def test_the_policy_stops_a_script_that_is_not_the_pages_own(open_report, small):
    page = open_report(
        render_page(small).replace(b"</main>", b"</main><script>document.title='ran'</script>")
    )
    assert page.title() == "todolite report"
    assert "Content Security Policy" in open_report.problems.pop()


def test_empty_tables(open_report, results):
    page = open_report(results())
    assert page.locator("#headline dd").all_text_contents() == ["0", "0", DASH, DASH, DASH, "0"]
    assert "audit.measures" in page.inner_text("#quality")
    assert listed(page) == []


def test_a_narrow_screen_does_not_scroll_sideways(open_report, results):
    page = open_report(everywhere(results, ["w" * 300, "buy milk"]))
    page.set_viewport_size({"width": 360, "height": 700})
    page.locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_page_is_the_same_every_time_and_names_no_folder(small):
    page = render_page(small)
    assert page == render_page(small)
    assert b"todos.csv" in page and b"private" not in page


def test_a_huge_corpus_gives_a_sample_under_10_mb(open_report, results):
    # Each of these characters takes four to six bytes once escaped.
    texts = [f"{at:04}" + '<"\x01\N{GRINNING FACE}' * 100 for at in range(3000)]
    report = render_page(everywhere(results, texts, width=3))
    assert 9_000_000 < len(report) < 10_000_000
    page = open_report(report)
    shown = re.search(r"sample of ([\d,]+) of the 3,000 to-dos", page.inner_text("#extent"))[1]
    assert page.inner_text("#status") == f"1 to 25 of {shown}"
    assert int(listed(page)[-1][:4]) > 50, "the sample is drawn from the whole corpus"


def test_the_budget_is_kept_and_the_sample_is_repeatable(results):
    corpus = everywhere(results, [f"é<{at}" for at in range(1500)])
    page = render_page(corpus, 400_000)
    assert len(page) <= 400_000 and b"random sample" in page
    assert page == render_page(corpus, 400_000)
