"""Render the page. Its tables have a fixed greatest size, and the label browser gets the bytes left."""

import math
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined
from markupsafe import Markup

from todolite.core.grouping import grouped
from todolite.output.terminal import shorten
from todolite.report.list_scores import list_tables
from todolite.report.page.browser import Extent, browser_json
from todolite.report.page.corpus import PAPER, PAPER_VERB_RATES, describe_corpus
from todolite.report.page.corrections import ALL_JUDGED, describe_corrections
from todolite.report.page.coverage import coverage_by_kind, coverage_by_stage
from todolite.report.page.curves import describe_losses
from todolite.report.page.drops import drops_by_stage
from todolite.report.page.glossary import glossary, reason_entry, source_entry
from todolite.report.page.limits import DROPS_SHARE, MAX_BYTES, MAX_CHARACTERS, MAX_COLUMNS, MAX_ROWS
from todolite.report.page.plots import panels, trade_off
from todolite.report.page.ratings import MIN_JUDGED, rate_sources
from todolite.report.page.results import Results
from todolite.report.scores import score_tables
from todolite.report.studies import study_tables

TEMPLATES = "*.jinja"
STYLES = "page.css", "browser.css"
# They share one scope, and each uses those before it.
SCRIPTS = (
    *("dom.js", "data.js", "csv.js", "marks.js", "effects.js", "marking.js", "todo.js"),
    *("view.js", "tables.js", "place.js", "corrections.js", "browser.js"),
)
EXTENT_BYTES = 400  # the note on the browser's extent is known only once the budget is spent
POLICY = (
    "default-src 'none'; style-src '{style}'; script-src '{script}'; "
    "img-src data:; base-uri 'none'; form-action 'none'"
)
MISSING = "\N{EN DASH}"


def render_page(results: Results, max_bytes: int = MAX_BYTES) -> bytes:
    results.store.run(ALL_JUDGED)
    template = _environment().get_template("page.html.jinja")
    style, script = "\n".join(map(_asset, STYLES)), "\n".join(['"use strict";', *map(_asset, SCRIPTS)])
    policy = POLICY.format(style=_digest(style), script=_digest(script))
    assets = {"style": Markup(style), "script": Markup(script), "policy": Markup(policy)}
    context = assets | _label_sections(results, max_bytes) | _encoder_sections(results)
    budget = max_bytes - EXTENT_BYTES - len(template.render(context, data="", extent=Extent()).encode())
    data, extent = browser_json(results, max(0, budget))
    return template.render(context, data=Markup(data), extent=extent).encode()


def _label_sections(results: Results, max_bytes: int) -> dict[str, Any]:
    store, quality = results.store, results.label_quality.slice(0, MAX_ROWS).to_pylist()
    coverage = coverage_by_stage(store)
    return {
        "todos": store.count("todos"),
        "corpus": describe_corpus(store),
        "paper": PAPER,
        "paper_verb_rates": PAPER_VERB_RATES,
        "ratings": rate_sources(store),
        "min_judged": MIN_JUDGED,
        "kinds": coverage_by_kind(store, results.facets),
        "coverage": coverage,
        "sources": [source for stage in coverage.values() for source in stage.sources if source.todos],
        "drops": drops_by_stage(results, int(max_bytes * DROPS_SHARE)),
        "corrections": describe_corrections(store),
        "quality": grouped(((row["measure"], row["data"]), row) for row in quality),
    }


def _idle_tasks(weights: dict[str, float]) -> list[str]:
    """The tasks whose labels did not train. A matching task shares the labels of the one that writes them."""
    trained = {task.removesuffix("_match") for task, weight in weights.items() if weight}
    labelled = [task for task in weights if task not in ("anchor", "unigram") and not task.endswith("_match")]
    return [task for task in labelled if task not in trained]


def _encoder_sections(results: Results) -> dict[str, Any]:
    lists = [each._replace(rows=each.rows[:MAX_ROWS]) for each in list_tables(results.list_scores, True)]
    return {
        "verdict": results.verdict,
        "comparison": lists[:1],  # the group that the verdict is about
        "lists": lists[1:],
        "examples": results.checkpoint["examples"],
        "splits": dict(results.store.run("SELECT split, count(*) FROM dataset GROUP BY split")),
        "idle_tasks": _idle_tasks(results.checkpoint["train"]["task_weights"]),
        "losses": describe_losses(results.task_losses),
        "facet_scores": results.facet_scores.slice(0, MAX_ROWS).to_pylist(),
        "scores": [
            (title, header[:MAX_COLUMNS], [row[:MAX_COLUMNS] for row in rows[:MAX_ROWS]])
            for title, header, rows in score_tables(results.probes)
        ],
        "studies": [table._replace(rows=table.rows[:MAX_ROWS]) for table in study_tables(results.studies)],
        "panels": panels(results.studies["picture"]) if "picture" in results.studies else {},
        "plot": "speeds" in results.studies
        and trade_off(results.studies["measures"], results.studies["speeds"]),
    }


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=DictLoader({file.name: _asset(file.name) for file in Path(__file__).parent.glob(TEMPLATES)}),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_bounded,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number=lambda value: _formatted(value, ","),
        decimal=lambda value: _formatted(value, ".1f"),
        percent=lambda value: _formatted(value, ".1%"),
        confidence=lambda value: _formatted(value, ".2f"),
        listed=_listed,
        loss=lambda value: _formatted(value, ".3g"),
        of=lambda part, whole: part / whole if whole else None,
    )
    environment.globals.update(glossary=glossary(), source_entry=source_entry, reason_entry=reason_entry)
    return environment


def _formatted(value: float | None, spec: str) -> str:
    return MISSING if value is None or math.isnan(value) else format(value, spec)


def _listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _bounded(value: object) -> object:
    """Every text that the template prints passes through here."""
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return shorten(str(value), MAX_CHARACTERS) if is_text else value
