"""The loop of docs/inspecting.md, with the page's own download as the last step."""

import re
from pathlib import Path

from todolite import read_artifact

DOC = Path(__file__).parents[2] / "docs/inspecting.md"
CORRECTED = {"completions", "commonsense", "frames", "facets"}
EARLIER = {"ingest", "ngrams", "parse", "llm", "teacher", "frame_model", "elements", "topic_teacher", "lists"}


def test_the_documented_loop_runs_and_the_pages_download_loads(project, open_report):
    loop = DOC.read_text(encoding="utf-8").split("## The loop")[1].split("\n## ")[0]
    found, _, run, seen = (
        project.run("bash", "-ec", block) for block in re.findall(r"```sh\n(.*?)```", loop, re.DOTALL)
    )
    assert "buy passport photos at walgreens" in found and "correction" not in found
    ran = set(re.findall(r"(\w+) finished in \d+ s", run))
    assert ran >= {*CORRECTED, "dataset", "train", "report"} and not ran & EARLIER
    assert re.findall(r"corrections.csv, row (\d+) matches no", run) == ["10"]
    for label in ("print passport photos at walgreens", "to take a photo", "pharmacy"):
        assert re.search(rf"{label}\s+correction", seen)
    assert "pie crsut" in seen
    project.assert_both_tools_are_done()

    rows = read_artifact("dataset", project.folder).set_index("description")
    case = rows.loc["promotion case"]
    assert ([*case.completions], [*case.intents]) == (["write promotion case"], ["to be promoted"])
    assert [*case.core_elements] == ["Author", "Text"]

    page = open_report((project / "reports/report.html").read_bytes(), "#browser?only=marked")
    assert page.rows("#precision") == [["completion", "template", "2 of 3", "66.7%", "20.8% to 93.9%"]]
    assert [row[:3] for row in page.rows("#unmatched")] == [["corrections.csv", "10", "pie crsut"]]
    assert ("frames", "Text_creation", "correction") in page.labels(page.opened("promotion case", "career"))
    page.opened("tempeh", "whole foods").get_by_role("button", name="Wrong: action buy").click()
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(project / "corrections.csv")
    assert project.planned() >= CORRECTED
    assert project.computed("dvc", "--single-item", "facets") == {"facets"}
    judged = read_artifact("judged_facets", project.folder)
    assert [*judged.description[judged.matched]] == ["passport photos", "tempeh"]
