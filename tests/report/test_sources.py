"""The sections Label sources and Dropped rows."""

from todolite.core.drops import Drops

DASH = "\N{EN DASH}"


def test_the_lead_names_the_weakest_source_by_its_confidences(open_report, small):
    page = open_report(small)
    assert page.inner_text("#weakest") == (
        "The weakest source is wordnet, of completions. Its mean confidence is 0.50. "
        "You have not judged any of its labels."
    )
    assert (
        page.inner_text("#lowest") == "The lowest confidence is 0.50, on 1 of the 1 completions from wordnet."
    )
    assert [row[:4] for row in page.rows("#ratings")] == [
        ["wordnet", "0.50", "0.50", "1 of 1"],
        ["template", "0.90", "0.90", "1 of 1"],
        ["itself", "0.97", "0.95", "1 of 2"],
    ]
    page.click("#weakest a")
    assert page.locator(".brief").all_text_contents() == ["buy milk (0.50) wordnet"]


def test_enough_verdicts_outrank_the_confidences(open_report, results, small_rows):
    def judged(kind, source, verdicts):
        return [
            ("f.csv", at, f"{at}", "", kind, "x", each, "", source, True) for at, each in enumerate(verdicts)
        ]

    made = results(
        **small_rows,
        judged_commonsense=judged("need", "beam", ["right"] + ["wrong"] * 9),
        judged_frames=judged("frame", "wordnet", ["wrong"]),
        completion_sample=[("template", each) for each in ["right"] * 3 + ["wrong"] * 7 + [None]],
    )
    page = open_report(made)
    assert (
        page.inner_text("#weakest") == "The weakest source is beam, of commonsense. You judged 1 of 10 right."
    )
    assert [[row[0], *row[-2:]] for row in page.rows("#ratings")] == [
        ["beam commonsense", "1 of 10", DASH],
        ["template", DASH, "3 of 10"],
        ["wordnet", DASH, DASH],
        ["itself", DASH, DASH],
        ["wordnet frames", "0 of 1", DASH],
    ]


def test_a_kind_misses_only_the_to_dos_that_could_have_it_and_thin_ones_are_named(
    open_report, results, small_rows
):
    small_rows["todos"].append(("acheter du lait", "inbox", 1, "starter"))
    page = open_report(results(**small_rows))
    rows = page.rows("#kinds")
    assert [" ".join(row[:3]) for row in rows[:6]] == [
        *("completion 3 2", "need 2 1", "intent 1 2", "frame 2 1", "action 2 4", "setting 1 5")
    ]
    assert (
        page.inner_text("#thin")
        == 'Intent, setting, place, time and the "team" reach only 16.7% of the corpus.'
    )
    for link in page.locator("#kinds a").all():
        link.click()
        assert len(page.listed()) == int(link.inner_text())


def test_coverage_and_overlap_keep_a_name_that_recurs_apart(open_report, small):
    page = open_report(small)
    assert [" ".join(row) for row in page.rows("#coverage", ".figures")] == [
        *("facets 4 2 40.0%", "starter 2 1 20.0%", "own_example 1 1 20.0%", "verb 1 1 20.0%"),
        *("completions 4 3 60.0%", "itself 2 2 40.0%", "template 1 1 20.0%", "wordnet 1 1 20.0%"),
        *("commonsense 2 2 40.0%", "beam 2 2 40.0%"),
        *("frames 2 2 40.0%", "identifier 1 1 20.0%", "wordnet 1 1 20.0%"),
        *("lists 2 1 20.0%", "corpus 1 1 20.0%", "starter 1 0 0.0%"),
        *("topics 1 2 40.0%", "wordnet 1 2 40.0%"),
        *("parse 4 5 100.0%", "tagger 3 4 80.0%", "ngrams 1 1 20.0%"),
    ]
    assert " ".join(page.rows("#overlap")[3]) == "completions: itself · · · · · 50 · 50 · · 50 50"
    assert "“eggs” on “costco”" in page.inner_text("#coverage")


def test_a_drop_reason_is_defined_and_names_each_to_do_and_what_it_lost(open_report, results, small_rows):
    completions, frames = Drops(), Drops({"not_yet_defined": 1})
    completions.note("unsure_neighbours", "<b>table", "home", "buy <b>table")
    frames.note("not_an_event", "buy milk at costco", part="milk")
    dropped = {"todos": {"no_letters": 2}, "completions": completions, "frames": frames}
    page = open_report(results(**small_rows | {"dropped": dropped}))
    summaries = [" ".join(text.split()) for text in page.locator(".drop summary").all_inner_texts()]
    assert summaries[0] == "no_letters 2 The description has no letters. Example: “12345”."
    assert "not_yet_defined 1" in summaries

    def first_row(stage):
        header = page.locator(f"[data-stage={stage}] th").all_text_contents()
        return dict(zip(header, min(page.rows(f"[data-stage={stage}]")), strict=True))

    assert first_row("ingest") == {"To-do": "7", "From": "old.csv, row 7"}
    assert first_row("completions") == {
        "To-do": "<b>table",
        "List": "home",
        "Dropped completion": "buy <b>table",
    }
    assert first_row("frames") == {
        **{"To-do": "milk", "List": "costco"},
        **{"Its completion": "buy milk at costco", "Dropped word": "milk"},
    }


def test_only_the_count_of_held_out_to_dos_links_to_them(open_report, results, small_rows):
    sizes = {"facets": 7, "lists": 5, "topics": 3, "dataset": 1}
    page = open_report(
        results(**small_rows | {"dropped": {name: {"held_out": n} for name, n in sizes.items()}})
    )
    assert len(set(page.locator(".drop .definition").all_inner_texts())) == len(sizes)
    page.click("[data-stage=dataset] summary")
    page.locator(".drop a").click()
    assert page.listed() == ["call mom about trip"]
