import random

import pytest


def heights(line):
    return [float(point.split(",")[1]) for point in line.get_attribute("points").split()]


def test_the_examples_are_counted_and_the_users_facets_scored_on_a_phone(open_report, results, small_rows):
    page = open_report(results(**small_rows, facet_scores=[("team", "base", 0.5, 0.4, 0.6, 90)])).on_a_phone()
    text = page.inner_text("#examples")
    assert "used 12 examples: 2 to-dos of the data set, and 10 texts" in text and "not train: lists." in text
    assert page.rows("#facet-scores") == [["team", "base", "50.0%", "40.0% to 60.0%", "90"]]
    assert not page.scrolls_sideways()


def test_a_noisy_flat_loss_is_drawn_and_captioned_as_flat(open_report, results):
    noise = random.Random(0)
    losses = [(step, "topic", 2 + noise.uniform(-0.1, 0.1), None, "main") for step in range(1, 60)]
    page = open_report(results(losses=[*losses, (60, "topic", 2.4, None, "main")]))
    raw, smoothed = (heights(page.locator(line)) for line in (".raw", ".line"))
    assert max(smoothed) - min(smoothed) < 5 < max(raw) - min(raw)
    _, first, _, last = page.inner_text(".ends").removesuffix(".").split()
    assert (float(first), float(last)) == pytest.approx((2, 2), abs=0.1)


def test_the_validation_loss_and_the_start_of_each_phase_are_shown(open_report, results):
    losses = [
        *((0, "need", 4, None, "main"), (50, "need", "nan", None, "main"), (50, "need", None, 3.5, "main")),
        *((100, "need", 2, None, "main"), (100, "need", None, 3, "main")),
        *((150, "lists", 1.5, None, "starter's lists"), (200, "lists", 1, None, "your lists")),
    ]
    page = open_report(results(losses=losses))
    assert page.locator("#losses strong").all_inner_texts() == ["need", "lists", "validation loss"]
    assert page.locator(".ends").all_inner_texts() == [
        "Training 4 to 2. Validation 3.5 to 3.",
        "Training 1.5 to 1.",
        "All tasks 3.5 to 3.",
    ]
    assert "1 starter's lists, after step 100; 2 your lists, after step 150." in page.inner_text("#phases")
    need = page.locator("#losses figure").first
    assert [dot.get_attribute("cx") for dot in page.locator("#validation circle").all()] == ["89.5", "137.0"]
    assert [mark.get_attribute("x") for mark in need.locator(".phase text").all()] == ["137.0", "184.5"]
