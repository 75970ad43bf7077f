"""A release's tables open whole."""

import csv
import json
from pathlib import Path

from todolite import read_artifact


def test_every_table_is_read_whole(answers):
    for name, old in answers("tables").items():
        frame = read_artifact(name, Path())[[*old["types"]]]
        cells = frame.astype(object).where(frame.notna(), None).to_dict("records")
        assert json.loads(json.dumps(cells, default=lambda array: array.tolist())) == old["rows"], name


def test_every_table_is_shown_whole(answers, todolite):
    listed = todolite("show")
    for name, old in answers("tables").items():
        assert name in listed
        shown = todolite("show", name)
        assert all(f"{count:,} {reason}" in shown for reason, count in old["dropped"].items()), shown
        todolite("show", name, "--csv", "rows.csv")
        with Path("rows.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = csv.DictReader(file)
            assert set(rows.fieldnames) >= old["types"].keys()
            assert len([*rows]) == len(old["rows"])
