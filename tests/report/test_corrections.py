import pytest

from todolite.report.page.render import render_page

HEADER = ["description", "list", "kind", "label", "verdict", "correction"]
FILE = "/home/ann/private/fixes.csv"


def press(row, name):
    row.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def corrected(results, small_rows):
    small_rows["completions"].append(("milk", "inbox", "get milk", "correction", 1, 1.0, None))
    judged = [
        (FILE, 2, "milk", None, "completion", "pay milk", "wrong", "get milk", "template", True),
        (FILE, 3, "milk", "costco", "completion", "buy milk at costco", "right", "", "template", True),
        (FILE, 4, "=gone", "inbox", "completion", "x", "wrong", "", None, False),
    ]
    return results(**small_rows, judged_completions=judged)


def test_marks_survive_a_reload_can_be_undone_and_download(open_report, small):
    page = open_report(small)
    assert page.is_disabled("#download")
    milk = page.opened("milk", "costco")
    press(milk, "Right: completion buy milk at costco")
    press(milk, "Wrong: frame Commerce_buy")
    milk.get_by_label("The right frame").select_option("Getting")
    for _ in range(2):
        press(milk, "Wrong: action buy")
    press(milk, "Wrong: need to find a shop")
    press(milk, "Add: place")
    milk.get_by_label("The right place").select_option("supermarket")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    press(milk, 'Add: the "team"')
    assert milk.get_by_label('The right the "team"').locator("option").all_inner_texts()[1:] == ["kitchen"]
    page.reload()
    assert page.locator("[aria-pressed=true]").count() == 3
    press(page.locator("#changes"), "Undo: need: “to find a shop” is wrong")
    assert page.downloaded("#download") == (
        "corrections.csv",
        [
            HEADER,
            ["milk", "costco", "completion", "buy milk at costco", "right", ""],
            ["milk", "costco", "frame", "Commerce_buy", "wrong", "Getting"],
            ["milk", "costco", "place", "", "", "supermarket"],
        ],
    )


def test_the_keyboard_alone_corrects_a_label_even_without_storage(open_report, small):
    page = open_report(small, "#browser?source=completions:template")
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('off') }})")
    page.reload()

    def tab_to(name):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.tagName") == name:
                assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
                return
        pytest.fail(f"Tab does not reach {name}")

    tab_to("SUMMARY")
    page.keyboard.press("Enter")
    tab_to("Wrong: completion buy milk at costco")
    page.keyboard.press("Space")
    tab_to("INPUT")
    page.keyboard.type("=get milk\n")
    assert "cannot keep marks" in page.inner_text("#pending")
    _, [_, row] = page.downloaded("#tray button")
    assert row == ["milk", "costco", "completion", "buy milk at costco", "wrong", "'=get milk"]


def test_the_projects_corrections_are_shown_scored_and_kept_in_the_download(open_report, corrected):
    page = open_report(corrected, "#browser?only=marked")
    assert page.listed() == ["milk", "milk"]
    assert page.rows("#precision") == [["completion", "template", "1 of 2", "50.0%", "9.5% to 90.5%"]]
    assert page.rows("#unmatched") == [["fixes.csv", "4", "=gone", "inbox", "completion", "x", "wrong"]]
    assert ("completions", "get milk", "correction") in page.labels(page.opened("milk", "inbox"))
    kept = [
        ["milk", "", "completion", "pay milk", "wrong", "get milk"],
        ["milk", "costco", "completion", "buy milk at costco", "right", ""],
        ["'=gone", "inbox", "completion", "x", "wrong", ""],
    ]
    assert page.downloaded("#download")[1] == [HEADER, *kept]
    milk = page.opened("milk", "costco")
    press(milk, "Right: completion buy milk at costco")
    press(milk, "Undo: completion: “pay milk” is wrong, and should be “get milk”")
    assert page.downloaded("#download")[1] == [HEADER, kept[2]]


def test_an_added_frame_silences_those_of_the_other_completions(open_report, results, small_rows):
    small_rows["frames"] = [
        ("buy milk at costco", "", "Getting", "correction", [], []),
        ("buy milk", "buy", "Commerce_buy", "identifier", [], []),
    ]
    judged = [(FILE, 2, "milk", "costco", "frame", "", "", "Getting", None, True)]
    page = open_report(results(**small_rows, judged_frames=judged), "#browser?source=frames:")
    rows = page.downloaded("#export")[1]
    assert {row[4]: row[-1] for row in rows if row[1] == "costco"} == {
        "Getting": "true",
        "Commerce_buy": "false",
    }


def test_a_mark_stops_waiting_once_the_project_has_it(open_report, results, small_rows):
    page = open_report(results(**small_rows))
    press(page.opened("run", "inbox"), "Right: completion run")
    assert page.inner_text("#tally") == "1 change"
    judged = [(FILE, 2, "run", "inbox", "completion", "run", "right", "", "itself", True)]
    open_report(results(**small_rows, judged_completions=judged))
    assert page.inner_text("#pending") == "No changes are waiting."


def test_corrected_to_dos_are_in_any_sample_and_too_many_never_pass_for_all(open_report, results):
    long = "x" * 490
    made = results(
        todos=[(f"{long} {at}", "inbox", 1, "starter") for at in range(2000)],
        parsed=[(f"{long} 1", [], [], [], None, None, None, "tagger")],
        judged_frames=[
            *(
                (FILE, at, f"{long} {at}", name, "frame", "", "", "Getting", None, True)
                for at, name in enumerate(["inbox", None])
            ),
            *((FILE, 9, "gone", "inbox", "frame", "y" * 900, "wrong", "", None, False) for _ in range(200)),
        ],
    )
    page = open_report(render_page(made, 300_000), f"#browser?q={long}+0")
    assert page.listed() == [f"{long} 0"]
    page.fill("#search", f"{long} 1")
    press(page.opened(f"{long} 1", "inbox"), "Add: completion")
    page.keyboard.type("wake up\n")
    expected = [HEADER, [f"{long} 1", "inbox", "completion", "", "", "wake up"]]
    assert page.downloaded("#download") == ("more-corrections.csv", expected)
