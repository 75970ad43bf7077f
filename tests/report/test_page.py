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
        dataset=[(t, t, "train", [t], [t], [t]) for t in texts],
        label_quality=[(t, t, t, float("nan"), 1) for t in texts],
        probes=[(labels, t, t, "f1", "base", 0, 0.5) for t in texts for labels in ("human", "user", "model")],
        list_scores=[("seen owners", t, "base", "mean", 1, *[0.5] * 6) for t in (*texts, None)],
        own_facets=texts[:1],
        facets=[(t, t, t, t, *[[t]] * 5) for t in texts],
        lists=[(t, t, t, t) for t in texts],
        topics=[(t, t) for t in texts],
        facet_scores=[(t, t, 0.5, 0.4, 0.6, 9) for t in texts],
        judged_facets=[(t, 1, t, t, t, t, "wrong", t, t, False) for t in texts[:2]],
        losses=[(1, t, 0.5, 0.5, t) for t in texts],
        verdict={"verdict": texts[0], "compared": texts[0], "jobs": {texts[0]: texts[0]}},
        dropped={"todos": dict.fromkeys(texts, 1)},
    )


def test_corpus_statistics_count_each_to_do_once_and_leave_list_names_out(open_report, small):
    page = open_report(small)
    assert page.locator("#headline dd").all_text_contents() == [
        "5",
        "2",
        "40.0%",
        "60.0%",
        "40.0%",
        "40.0%",
        "12",
    ]
    assert [row[1:] for row in page.rows("#figures")] == [
        ["1.8", "2.4"],
        ["40.0%", "87.8%"],
        ["66.7%", "75.1%"],
        ["33.3%", "12.7%"],
    ]
    assert page.rows("#lengths")[:4] == [["1", "3"], ["2", "1"], ["3", "0"], ["4", "1"]]
    assert page.rows("#lists") == [["inbox", "4", "75.0%"], ["costco", "1", "0.0%"]]
    assert page.rows("#verbs") == [["buy", "1"], ["call", "1"], ["run", "1"]]
    assert "different corpus" in page.inner_text("#corpus")


def test_quality_and_probe_scores_keep_their_origins_apart(open_report, small):
    page = open_report(small)
    assert page.rows("#quality") == [["tagger alone", "200", "75.0%"], ["with n-grams", "0", DASH]]
    human, model = page.locator("#probes h3").all_text_contents()
    assert human == "Human labels" and model.startswith("Model-labelled")
    assert page.rows("#probes .scroll:first-of-type") == [["ms-latte, place: F1", ".700 ± .100"]]


def test_the_lists_are_shown_by_group_and_by_owner(open_report, results):
    figures = {"todolite": (0.5, 0.4, 0.6, 0.1, 0.08, 0.12), "base": (0.4, 0.35, 0.45, 0, 0, 0)}
    owners = {"seen owners": ["ann", "", None], "/home/ann/private/team.csv": ["bo", None]}
    scores = [
        (group, owner, encoder, measure, 40, *own)
        for group, names in owners.items()
        for owner in names
        for encoder, own in figures.items()
        for measure in ("search", "mean")
    ]
    page = open_report(results(list_scores=scores))
    titles = page.locator("#comparison h3, #on-lists h3").all_text_contents()
    assert titles == ["Lists: seen owners", "Lists: seen owners, one by one", "Lists: team.csv"]
    assert page.rows("header") + page.rows("#on-lists")[:2] == [
        ["todolite", ".500 ± .100", ".500 ± .100", "+.100 ± .020"],
        ["base", ".400 ± .050", ".400 ± .050"],
        ["ann", "40", ".500 ± .100", ".400 ± .050"],
        ["(no user)", "40", ".500 ± .100", ".400 ± .050"],
    ]
    ids = page.locator("[id]").evaluate_all("all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))


def test_markup_stays_text_in_every_column(open_report, results):
    page = open_report(everywhere(results, MARKUP))
    assert sorted(page.listed()) == sorted(row[0] for row in page.rows("#lists")) == sorted(MARKUP)
    assert [row[0] for row in page.rows("#on-lists")] == MARKUP
    assert page.inner_text("#verdict") == MARKUP[0]
    for text in MARKUP:
        page.fill("#search", text)
        assert page.listed() == [text]
        page.click(".todo summary")
        assert set(page.locator(".label .text").all_text_contents()) == {text, "has a topic"}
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
    assert page.locator("#headline dd").all_text_contents() == ["0", "0", DASH, DASH, DASH, DASH, "12"]
    assert "audit.measures" in page.inner_text("#quality")
    assert page.listed() == []


def test_a_narrow_screen_does_not_scroll_sideways(open_report, results):
    page = open_report(everywhere(results, ["w" * 300, "buy milk"]))
    page.on_a_phone()
    for summary in page.locator(".todo > summary, .drop > summary").all():
        summary.click()
    page.get_by_role("button", name="Wrong: action w").click()
    assert not page.scrolls_sideways()


def test_the_page_is_the_same_every_time_and_names_no_folder(small):
    page = render_page(small)
    assert page == render_page(small)
    assert b"todos.csv" in page and b"private" not in page


@pytest.mark.slow
def test_a_huge_corpus_gives_a_sample_under_10_mb(open_report, results):
    # Each of these characters takes four to six bytes once escaped.
    texts = [f"{at:04}" + '<"\x01\N{GRINNING FACE}' * 200 for at in range(400)]
    report = render_page(everywhere(results, texts, width=3))
    assert 9_000_000 < len(report) < 10_000_000
    page = open_report(report)
    shown = re.search(r"sample of ([\d,]+) of the 400 to-dos", page.inner_text("#extent"))[1]
    assert page.inner_text("#status") == f"1 to 25 of {shown}"
    assert max(int(text[:4]) for text in page.listed()) > 300, "the sample is drawn from the whole corpus"


def test_the_budget_is_kept_and_the_sample_is_repeatable(results):
    corpus = everywhere(results, [f"é<{at}" for at in range(1000)])
    page = render_page(corpus, 900_000)
    assert len(page) <= 900_000 and b"random sample" in page
    assert page == render_page(corpus, 900_000)
