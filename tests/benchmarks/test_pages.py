import re
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]
PAGE = """Before.

<!-- results:speed -->
| old |
<!-- /results -->

Between.

<!-- results:size -->
<!-- /results -->
"""


@pytest.fixture
def pages(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return import_module("pages")


def test_only_the_measured_blocks_are_rewritten(pages, tmp_path):
    (page := tmp_path / "page.md").write_text(PAGE)
    for _ in range(2):
        assert pages.rewrite(page, {"speed": r"| new \1 |", "elsewhere": "x"}) == {"speed", "size"}
        assert page.read_text() == PAGE.replace("| old |\n", "\n| new \\1 |\n\n")


def test_a_block_with_no_end_swallows_no_text(pages, tmp_path):
    (page := tmp_path / "page.md").write_text(text := PAGE.replace("<!-- /results -->", "", 1))
    assert pages.rewrite(page, {"speed": "new"}) == {"size"}
    assert page.read_text() == text


def test_a_table_has_the_best_scores_in_bold_and_its_gaps_blank(pages):
    scores = pd.DataFrame({"a": [0.5001, 0.4999, -0.25], "b": [None, 0.1, 1]}, ["x", "y", "z"])
    assert pages.table(pages.best_in_bold(scores), "Score").splitlines() == [
        "| Score | a | b |",
        "|---|---|---|",
        "| x | **.500** | |",
        "| y | **.500** | .100 |",
        "| z | -.250 | **1.000** |",
    ]


def test_the_command_writes_every_block_of_the_docs_and_no_other(pages):
    text = "".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    names = [found["name"] for found in re.finditer(pages.BLOCK, text)]
    assert sorted(names) == sorted(import_module("results").BLOCKS)
