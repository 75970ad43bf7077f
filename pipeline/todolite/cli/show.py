"""`todolite show`."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from todolite.core.errors import TodoliteError
from todolite.core.installation import require_full_install

DEFAULT_ROWS = 20


def show(
    artifact: Annotated[
        str | None,
        Argument(help="A name such as `completions`, a Parquet file, or `scores`. Leave out to list them."),
    ] = None,
    limit: Annotated[
        int | None,
        Option("--limit", "-n", min=0, metavar="N", help=f"The first N rows ({DEFAULT_ROWS} on screen)."),
    ] = None,
    where: Annotated[
        list[str] | None,
        Option(metavar="COLUMN=VALUE", help="Also != ~ (contains) < > <= >=. No VALUE is null. Repeatable."),
    ] = None,
    search: Annotated[str | None, Option(metavar="TEXT", help="Rows with TEXT in any text column.")] = None,
    columns: Annotated[str | None, Option(metavar="A,B", help="Only these columns, in this order.")] = None,
    sample: Annotated[int | None, Option(min=1, metavar="N", help="N rows, drawn at random.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The seed of --sample.")] = 0,
    summary: Annotated[bool, Option("--summary", help="Describe each column of the chosen rows.")] = False,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Write the chosen rows for a spreadsheet.")
    ] = None,
) -> None:
    """Filter, sample, summarise or export an artifact of the project in this folder."""
    require_full_install("`todolite show`")
    if artifact in (None, "scores"):
        if where or search or columns or sample or summary or csv or limit is not None:
            example = "probes" if artifact else "todos"
            raise TodoliteError(
                f"Options work on the rows of an artifact. Try `todolite show {example} ...`."
            )
        return _print_scores() if artifact else _list_artifacts()

    import pyarrow as pa

    from todolite.engine.artifacts import VERSION_KEY, dropped_rows, read_schema
    from todolite.engine.paths import WORK
    from todolite.output.spreadsheet import write_csv
    from todolite.output.terminal import print_counts, print_rows
    from todolite.report.query.selection import Selection
    from todolite.report.query.summary import print_summary
    from todolite.stages.registry import find_artifact
    from todolite.store import Store

    schema = read_schema(path := find_artifact(str(artifact)))
    _warn_if_stale(path)
    selection = Selection(path, where or [], search, columns)
    if limit is None and not (sample or summary or csv):
        limit = DEFAULT_ROWS
    (count, rows), matching = selection.rows(sample, seed, limit), selection.matching

    if where or search:
        print(f"Matching: {matching:,} of the artifact's {selection.total:,} rows")
    if csv:
        write_csv(rows, csv)
        print(f"Wrote {count:,} of {matching:,} rows to {csv}")
    if summary:
        with TemporaryDirectory(dir=WORK if os.access(WORK, os.W_OK) else None) as spill:
            print_summary(selection.rows(sample, seed, limit)[1], Store(Path(spill)))
        print("schema version:", (schema.metadata or {}).get(VERSION_KEY, b"none").decode())
        print_counts(count, matching, dropped_rows(schema))
    elif not csv:
        print_rows(pa.concat_tables(rows), matching, dropped_rows(schema))


def _print_scores() -> None:
    from todolite.engine.artifacts import read_table
    from todolite.engine.params_file import load_params
    from todolite.engine.paths import PARAMS
    from todolite.engine.stamps import fresh_extras
    from todolite.output.terminal import print_table
    from todolite.report.list_scores import print_list_scores, verdict_text
    from todolite.report.scores import print_scores
    from todolite.report.studies import study_tables
    from todolite.stages.paths import LIST_SCORES, PROBES, VERDICT
    from todolite.stages.registry import PIPELINE

    print_scores(read_table(PROBES))
    _warn_if_stale(PROBES)
    studies = fresh_extras(PIPELINE["report"], load_params()) if PARAMS.exists() else []
    for title, note, header, rows in study_tables({path.stem: read_table(path) for path in studies}):
        print_table(f"{title}. {note}", header, rows)
    if VERDICT.exists():
        _warn_if_stale(LIST_SCORES)
        print_list_scores(read_table(LIST_SCORES), verdict_text(json.loads(VERDICT.read_bytes())))


def _list_artifacts() -> None:
    from todolite.output.terminal import print_table
    from todolite.stages.registry import PIPELINE, TABLES

    if built := {name: path for name, path in TABLES.items() if path.is_file()}:
        stale = _stale_outputs()
        rows = [
            [name, _row_count(path), PIPELINE.makers[path].name, path, "stale" if path in stale else ""]
            for name, path in built.items()
        ]
        print_table(None, ["artifact", "rows", "stage", "file", "state"], rows)
    else:
        print("No artifacts here. In a project, build them with `snakemake --cores all` or `dvc repro`.")


def _warn_if_stale(path: Path) -> None:
    from todolite.stages.registry import PIPELINE

    own = Path(os.path.relpath(path))
    if own in PIPELINE.makers and own in _stale_outputs():
        print(f"Stale: {own} is out of date. Rebuild it with `snakemake --cores all {own}`.")


def _stale_outputs() -> set[Path]:
    from todolite.engine.params_file import load_params
    from todolite.engine.paths import PARAMS
    from todolite.engine.stamps import stale_stages
    from todolite.stages.registry import PIPELINE

    try:
        stale = stale_stages(PIPELINE, load_params()) if PARAMS.exists() else []
    except TodoliteError as error:
        print(f"Cannot tell what is stale. {error}")
        return set()
    return {path for stage in stale for path in stage.outputs}


def _row_count(path: Path) -> str:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        return f"{pq.read_metadata(path).num_rows:,}"
    except (pa.ArrowException, OSError):
        return "damaged"
