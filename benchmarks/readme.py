"""The README's table and headlines, which repeat figures of docs/results.md in plainer words."""

from filing import LAST_LIST, ON_MINILM, PROJECTS, TRACKER, filed_rightly
from pages import decimal, table_of_rows
from runs import before_and_after
from six_measures import scores_of
from speed import PEER

COLUMNS = {"Eight software projects": (PROJECTS, "projects"), "A company's tracker": (TRACKER, "tracker")}
SYSTEMS = {
    "todolite": "**todolite**",
    "bundled": "todolite's small bundled model",
    ON_MINILM: "a classifier on all-MiniLM-L6-v2, a general encoder",
    LAST_LIST: "picking the same list as last time",
}
JOBS = {
    "filing": "filed on the right list",
    "search": "finding a list's to-dos by its name, from 0 to 1",
    "neighbours": "finding to-dos of the same list, from 0 to 1",
}


def readme_table(figures: dict) -> str:
    right, rows = filed_rightly(figures), {"**New to-dos filed on the right list, by**": {}}
    for system, title in SYSTEMS.items():
        cell = "**{:.0%}**" if system == "todolite" else "{:.0%}"
        rows[title] = {column: cell.format(right.at[system, group]) for column, (group, _) in COLUMNS.items()}
    rows["**The newest fifth, before and after training on the rest**"] = {}
    for job, title in JOBS.items():
        cell = "{:.0%} to {:.0%}" if job == "filing" else "{:.2f} to {:.2f}"
        rows[title] = {
            column: cell.format(*(each["score"] for each in before_and_after(figures[run], job)))
            for column, (_, run) in COLUMNS.items()
        }
    return table_of_rows(rows)


def headlines(figures: dict) -> str:
    means, rates = scores_of(figures)["mean"], figures["encoding"]
    full, bundled = (rates[name]["rate"] / rates[PEER]["rate"] for name in ("todolite in int8", "bundled"))
    return (
        "On human labels of what a to-do is for, and where and when it is done, todolite scores "
        f"{decimal(means['todolite'])}, against {decimal(means['all-mpnet-base-v2'])} for the larger "
        f"all-mpnet-base-v2.\nIt encodes {full:.0f} times as fast as sentence-transformers with MiniLM, "
        f"and the bundled model {bundled:.0f} times. "
        f"The default run takes {figures['default']['wall'] / 60:.0f} minutes.\n"
        f"The machine had {figures['machine']}."
    )
