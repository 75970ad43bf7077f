"""What a reader can do to a label, in a hurry or in two tabs."""

from playwright.sync_api import expect


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def marks(page):
    return [row[2:] for row in page.downloaded("#download")[1][1:]]


def test_an_addition_needs_no_save_and_escape_takes_it_back(open_report, small):
    page = open_report(small)
    milk = page.opened("milk", "costco")
    button(milk, "Add: place").click()
    for value in ("pharmacy", "supermarket"):
        milk.get_by_label("The right place").select_option(value)
    for keys, last in [("to go", "Enter"), ("to go out", "Escape"), ("to go by car", "Tab")]:
        button(milk, "Add: need").click()
        page.keyboard.type(keys)
        page.keyboard.press(last)
    assert [row[-1] for row in marks(page)] == ["supermarket", "to go", "to go by car"]


def test_a_double_click_acts_once_and_a_closed_row_shows_its_marks(open_report, small):
    page = open_report(small)
    milk = page.opened("milk", "costco")
    for name in ("Right: action buy", "Right: completion buy milk", "Wrong: frame Commerce_buy"):
        button(milk, name).dblclick()
    milk.locator("> summary").click()
    assert page.locator(".marked:visible").all_inner_texts() == ["2 right, 1 wrong"]
    page.locator("#changes button").first.dblclick()
    page.reload()
    assert page.locator(".marked:visible").all_inner_texts() == ["2 right"]


def test_right_and_then_wrong_keeps_what_was_typed(open_report, small):
    page = open_report(small)
    run = page.opened("run", "inbox")
    button(run, "Wrong: completion run").click()
    run.get_by_label("The right completion").press_sequentially("go for a run")
    button(run, "Right: completion run").click()
    assert marks(page) == [["completion", "run", "right", ""]]
    button(run, "Wrong: completion run").click()
    expect(run.get_by_label("The right completion")).to_have_value("go for a run")
    assert marks(page) == [["completion", "run", "wrong", "go for a run"]]


def test_a_second_tab_follows_the_first_and_overwrites_nothing(open_report, small):
    tabs = [open_report(small, new_tab=is_new) for is_new in (False, True)]
    rows = [tab.opened("run", "inbox") for tab in tabs]
    fields = [row.get_by_label("The right completion") for row in rows]
    button(rows[0], "Wrong: completion run").click()
    for writer, text in enumerate(["go running", "go for a run"]):
        fields[writer].fill(text)
        expect(fields[1 - writer]).to_have_value(text)
    button(rows[0], "Save").click()
    assert marks(tabs[0]) == marks(tabs[1]) == [["completion", "run", "wrong", "go for a run"]]


def test_a_tab_with_an_earlier_runs_report_does_not_download_without_the_later_corrections(
    open_report, results, small_rows
):
    old = open_report(results(**small_rows))
    button(old.opened("run", "inbox"), "Right: completion run").click()
    judged = [("fixes.csv", 2, "run", "inbox", "completion", "run", "right", "", "itself", True)]
    open_report(results(**small_rows, judged_completions=judged), new_tab=True)
    old.wait_for_selector("#precision")
    assert marks(old) == [["completion", "run", "right", ""]]


def test_a_need_waits_for_a_completion_and_a_completion_needs_words(open_report, small):
    page = open_report(small)
    milk = page.opened("milk", "inbox")
    button(milk, "Add: completion").click()
    page.keyboard.type("???\n")
    assert "not saved" in milk.inner_text() and page.is_disabled("#download")
    assert all(button(milk, f"Add: {kind}").is_disabled() for kind in ("need", "intent", "frame"))
    milk.get_by_label("The right completion").fill("buy oat milk")
    button(milk, "Add: need").click()
    page.keyboard.type("to find a bag\n")
    button(milk, "Undo: completion: “buy oat milk” is added").click()
    assert "no effect without a completion" in page.inner_text("#changes")


def test_a_mark_names_the_labels_out_of_view_that_go_with_it(open_report, small):
    page = open_report(small, "#browser?source=completions:template")
    milk = page.opened("milk", "costco")
    button(milk, "Wrong: completion buy milk at costco").click()
    effects = "It also removes action “buy”, intent “to have breakfast” and frame “Commerce_buy”."
    assert page.locator(".effects").all_inner_texts() == [effects] * 2
    page.select_option("#filter", "kind:need")
    button(page.opened("milk", "costco"), "Wrong: need to find a shop").click()
    assert "also holds for “buy milk” on inbox" in page.inner_text("#changes")
    assert "a mark on “milk”" in page.opened("buy milk", "inbox").locator(".removed").inner_text()
