"""Every label of one to-do: read from the artifacts if it is in the corpus, and made afresh if not."""

import os
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.compute as pc

from todolite.core.drops import Drops
from todolite.core.errors import TodoliteError
from todolite.core.facets.vocabulary import facet_names
from todolite.core.languages import is_other_language
from todolite.corpus.ingest import as_ingested, rejection_reason
from todolite.engine.artifacts import read_schema, read_table, write_table
from todolite.engine.paths import WORK
from todolite.engine.stamps import stale_stages
from todolite.labels.corrections import SOURCE, Review, of_choices, of_kinds, read_corrections
from todolite.labels.facets.labelling import facet_tables, from_verbs, labelled
from todolite.labels.facets.own_tables import read_own_tables
from todolite.labels.llm.table import SCHEMA as LLM_SCHEMA
from todolite.labels.precedence import Precedence
from todolite.params import Params
from todolite.report.trace import Row, Trace
from todolite.stages import paths
from todolite.stages.registry import PIPELINE
from todolite.store import Store
from todolite.syntax.own_verbs import own_actions

LABEL_STAGES = ("parse", "llm", "completions", "commonsense", "frames", "elements", "facets")
_JUDGED = f"""
FROM ({" UNION ALL ".join(f"FROM {path.stem}" for path in paths.JUDGED)})
WHERE description = $description AND coalesce(list, $list) = $list ORDER BY file, row
"""
_SHARED = """
CREATE TABLE completions AS FROM stored SEMI JOIN fresh USING (completion) UNION ALL BY NAME FROM fresh
"""


def trace_todo(description: str, list_name: str | None, params: Params) -> Trace:
    description, list_name = as_ingested(description, list_name)
    if reason := rejection_reason(description, list_name, params.ingest.max_words):
        raise TodoliteError(
            f"Ingest would set this to-do aside as {reason}, so it has no labels. Try another."
        )
    if is_other_language(description, params.languages.multilingual):
        raise TodoliteError(
            "The label sources are English, and pass this to-do by as other_language. Only its list can "
            "teach it: see `todolite show lists`."
        )
    this_todo = (pc.field("description") == description) & (pc.field("list") == list_name)
    count = sum(read_table(paths.TODOS, filters=this_todo)["count"].to_pylist())
    store = Store(WORK / f"spill-{os.getpid()}")
    about = pc.field("description") == description
    for path in paths.JUDGED:  # a project of an earlier release has none until it runs again
        store.add(**{path.stem: read_table(path, filters=about) if path.exists() else Review().outcomes()})
    facets = read_table(paths.FACETS, filters=this_todo).to_pylist()
    if count:
        completions = read_table(paths.COMPLETIONS, filters=this_todo)
        texts = completions["completion"].to_pylist()
        parsed = _about(paths.PARSED, [description])
        commonsense, frames = _about(paths.COMMONSENSE, texts), _about(paths.FRAMES, texts)
    else:
        parsed, completions, commonsense, frames = _label(description, list_name, params, store)
        facets = facets or _facets(description, list_name, completions, params, store)
    ranks = {row["completion"]: row["rank"] for row in completions.to_pylist()}

    def taken(rows: list[Row], column: str) -> list[Row]:
        labels = [
            (row.get("relation", "frame"), row[column], ranks[row["text"]], row["source"]) for row in rows
        ]
        return list(compress(rows, Precedence(store).taken(description, list_name, labels)))

    judged = store.tables(_JUDGED, description=description, list=list_name)
    elements = read_table(paths.FRAME_ELEMENTS)
    stale = stale_stages(PIPELINE, params)
    return Trace(
        description,
        list_name,
        count,
        parsed.to_pylist()[0],
        completions.to_pylist(),
        taken(commonsense.to_pylist(), "generation"),
        taken(frames.to_pylist(), "frame"),
        dict(zip(elements["element"].to_pylist(), elements["weight"].to_pylist(), strict=True)),
        [[facet, row[facet], row["source"]] for row in facets for facet in facet_names(row) if row[facet]],
        pa.concat_tables(judged).to_pylist(),
        [name for name in LABEL_STAGES if PIPELINE[name] in stale],
    )


def _about(path: Path, texts: list[str]) -> pa.Table:
    return read_table(path, filters=pc.field("text").isin(pa.array(texts, pa.string())))


def _label(description: str, list_name: str, params: Params, store: Store) -> tuple[pa.Table, ...]:
    """As if it were in the corpus. What became of the corrections replaces the judged tables in `store`."""
    # These load the models, which a to-do from the corpus does not need.
    from todolite.labels.commonsense.generator import Teacher
    from todolite.labels.commonsense.labelling import label_commonsense
    from todolite.labels.commonsense.revising import RELATIONS, revise_commonsense
    from todolite.labels.completions.complete import Completer
    from todolite.labels.completions.completion import main_verbs
    from todolite.labels.frames.identify import label_frames, load_identifier
    from todolite.syntax.parse.analysis import load_tagger, parse_texts

    corrections = read_corrections(params.corrections.files)
    for model in (paths.TEACHER, paths.FRAME_MODEL):
        if not model.is_dir():
            raise TodoliteError(f"A new to-do needs {model}. Build it with `snakemake --cores all`.")
    for table in (paths.NGRAMS, paths.PARSED, paths.COMPLETIONS):
        read_schema(table)  # which names one that is missing or damaged
    parsed = parse_texts([description], load_tagger(params.spacy.model), paths.NGRAMS, params.parse)
    review = Review(of_kinds(corrections, "completion"))
    with TemporaryDirectory() as scratch:
        write_table(own := Path(scratch, "parsed.parquet"), parsed)
        store.add(todos=paths.TODOS, parsed=[paths.PARSED, own])
        completer = Completer(store, params.completions)
        completions, _ = completer.complete([(description, list_name)], review)
    store.add(judged_completions=review.outcomes())
    verbs = dict(main_verbs(completions))

    # A correction of another to-do holds for this one too, where they share a completion.
    offered = paths.LLM_LABELS if paths.LLM_LABELS.exists() else LLM_SCHEMA.empty_table()
    store.add(stored=paths.COMPLETIONS, fresh=completions, llm_labels=offered)
    store.run(_SHARED)
    store.add(answers=label_commonsense(verbs, Teacher(paths.TEACHER), params.commonsense)[0])
    review = Review(of_kinds(corrections, *RELATIONS))
    commonsense = pa.concat_tables(revise_commonsense(store, review, Drops()))
    store.add(judged_commonsense=review.outcomes())

    identifier = load_identifier(paths.FRAME_MODEL, params)
    review = Review(of_choices(corrections, {"frame": identifier.lexicon.events}))
    frames, _ = label_frames(verbs, identifier, params.frames, review, review.by_completion(store))
    store.add(judged_frames=review.outcomes())
    return parsed, completions, commonsense, frames


def _facets(
    description: str, list_name: str, completions: pa.Table, params: Params, store: Store
) -> list[Row]:
    values = read_own_tables(params.facets, params.ingest.columns).values
    review = Review(of_choices(read_corrections(params.corrections.files), values))
    best = completions.to_pylist() if "verb" in params.facets.sources else []
    inferred = from_verbs(best, Drops(), own_actions(params.parse.verbs))
    blank = labelled((description, list_name), SOURCE, {})  # so that a correction needs no other source
    rows = pa.concat_tables(facet_tables(inferred, [blank], (), list(values), review)).to_pylist()
    store.add(judged_facets=review.outcomes())
    return rows
