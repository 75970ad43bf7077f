"""docs/tutorial.md, with the report's own download as a last step.

The finished smoke project stands in for the tutorial's first run. It holds the same four to-dos.
"""

import json
import re
import shlex
import subprocess
from pathlib import Path

from todolite import read_artifact

DOC = Path(__file__).parents[2] / "docs/tutorial.md"
BLOCKS = re.findall(r"```sh\n(.*?)```", DOC.read_text(encoding="utf-8"), re.DOTALL)
EXPORT, INIT, *IN_PROJECT, SERVE, ASK = BLOCKS
CORRECTED = {"completions", "commonsense", "frames", "facets"}
EARLIER = {"ingest", "ngrams", "parse", "llm", "teacher", "frame_model", "elements", "topic_teacher", "lists"}


def served_answer(project):
    """Serve and ask as the tutorial does, but on a free port."""
    command = [*shlex.split(SERVE), "--port", "0"]
    with subprocess.Popen(
        command, cwd=project.folder, env=project.env, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            ask = ASK.replace("localhost:8000", address)
            return json.loads(project.run("env", "no_proxy=*", "bash", "-ec", ask))
        finally:
            server.terminate()


def test_the_tutorial_runs_and_the_pages_download_loads(project, project_in, tmp_path, open_report):
    (tmp_path / "start").mkdir()
    start = project_in(tmp_path / "start")
    searched, made = (start.run("bash", "-ec", block) for block in (EXPORT, INIT))
    assert "tempeh" in searched and "bundled model" in searched
    assert "starter corpus is mixed in" in made and "tasks.csv" in (start / "mine/params.yaml").read_text()

    _, found, _, run, seen, scores = (project.run("bash", "-ec", block) for block in IN_PROJECT)
    assert "buy passport photos at walgreens" in found and "correction" not in found
    ran = set(re.findall(r"(\w+) finished in \d+ s", run))
    assert ran >= {*CORRECTED, "dataset", "train", "report"} and not ran & EARLIER
    assert re.findall(r"corrections.csv, row (\d+) matches no", run) == ["10"]
    for label in ("print passport photos at walgreens", "to take a photo", "pharmacy"):
        assert re.search(rf"{label}\s+correction", seen)
    assert "pie crsut" in seen
    project.assert_both_tools_are_done()
    assert json.loads((project / "reports/verdict.json").read_text())["verdict"] in " ".join(scores.split())
    assert {row["description"] for row in served_answer(project)["data"]} == {"milk", "call mom"}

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
