"""Render the page. Its tables have a fixed greatest size, and the label browser gets the bytes left."""

import math
from base64 import b64encode
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from todolite.core.grouping import grouped
from todolite.output.columns import commonest
from todolite.output.terminal import shorten
from todolite.report.list_scores import list_tables
from todolite.report.page.browser import MAX_CHARACTERS, MAX_LABELS, browser_json
from todolite.report.page.corpus import PAPER, PAPER_VERB_RATES, commonest_rejections, describe_corpus
from todolite.report.page.coverage import StageCoverage, coverage_by_stage
from todolite.report.page.plots import panels, trade_off
from todolite.report.page.results import Results
from todolite.report.scores import score_tables
from todolite.report.studies import study_tables

MAX_BYTES = 9_500_000
SAMPLE_NOTE_BYTES = 200  # the note's numbers are known only once the budget is spent
MAX_ROWS = 100
MAX_COLUMNS = 8
MAX_REASONS = 20
POLICY = (
    "default-src 'none'; style-src '{style}'; script-src '{script}'; "
    "img-src data:; base-uri 'none'; form-action 'none'"
)
MISSING = "\N{EN DASH}"


def render_page(results: Results, max_bytes: int = MAX_BYTES) -> bytes:
    template = _environment().from_string(_asset("page.html.jinja"))
    coverage = coverage_by_stage(results)
    style, script = _asset("page.css"), _asset("browser.js")
    policy = POLICY.format(style=_digest(style), script=_digest(script))
    assets = {"style": Markup(style), "script": Markup(script), "policy": Markup(policy)}
    context = assets | _sections(results, coverage)
    budget = max_bytes - SAMPLE_NOTE_BYTES - len(template.render(context, data="", shown=0).encode())
    data, shown = browser_json(results, _filters(coverage), budget)
    return template.render(context, data=Markup(data), shown=shown).encode()


def _sections(results: Results, coverage: dict[str, StageCoverage]) -> dict[str, Any]:
    quality = results.label_quality.slice(0, MAX_ROWS).to_pylist()
    return {
        "todos": len(results.todos),
        "splits": dict(commonest(results.dataset["split"], MAX_ROWS)),
        "corpus": describe_corpus(results.todos, results.parsed),
        "paper": PAPER,
        "paper_verb_rates": PAPER_VERB_RATES,
        "coverage": coverage,
        "sources": [source for stage in coverage.values() for source in stage.sources],
        "dropped": {
            stage: Counter(reasons).most_common(MAX_REASONS)
            for stage, reasons in results.dropped.items()
            if reasons
        },
        "rejections": commonest_rejections(results.rejected),
        "quality": grouped(((row["measure"], row["data"]), row) for row in quality),
        "scores": [
            (title, header[:MAX_COLUMNS], [row[:MAX_COLUMNS] for row in rows[:MAX_ROWS]])
            for title, header, rows in score_tables(results.probes)
        ],
        "verdict": results.verdict,
        "lists": [
            each._replace(rows=each.rows[:MAX_ROWS]) for each in list_tables(results.list_scores, True)
        ],
        "studies": [table._replace(rows=table.rows[:MAX_ROWS]) for table in study_tables(results.studies)],
        "panels": panels(results.studies["picture"]) if "picture" in results.studies else {},
        "plot": "speeds" in results.studies
        and trade_off(results.studies["measures"], results.studies["speeds"]),
        "max_labels": MAX_LABELS,
    }


def _filters(coverage: dict[str, StageCoverage]) -> list[tuple[str, np.ndarray]]:
    filters = []
    for name, stage in coverage.items():
        filters += [(f"{name}: {source.name}", source.reaches) for source in stage.sources]
        filters.append((f"{name}: no label", ~stage.total.reaches))
    return filters


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


def _environment() -> Environment:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, finalize=_bounded, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        number=lambda value: _formatted(value, ","),
        decimal=lambda value: _formatted(value, ".1f"),
        percent=lambda value: _formatted(value, ".1%"),
        of=lambda part, whole: part / whole if whole else None,
    )
    return environment


def _formatted(value: float | None, spec: str) -> str:
    return MISSING if value is None or math.isnan(value) else format(value, spec)


def _bounded(value: object) -> object:
    """Every text that the template prints passes through here."""
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return shorten(str(value), MAX_CHARACTERS) if is_text else value
