"""Every label of one to-do: read from the artifacts if it is in the corpus, and made afresh if not."""

import os
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from todolite.core.drops import Drops
from todolite.core.errors import TodoliteError
from todolite.core.facets.vocabulary import facet_names
from todolite.core.languages import is_other_language
from todolite.corpus.ingest import as_ingested, rejection_reason
from todolite.engine.artifacts import read_table
from todolite.engine.paths import WORK
from todolite.engine.stamps import stale_stages
from todolite.labels.facets.labelling import from_verbs
from todolite.params import Params
from todolite.report.trace import Trace
from todolite.stages import paths
from todolite.stages.registry import PIPELINE
from todolite.store import Store
from todolite.syntax.own_verbs import own_actions

LABEL_STAGES = ("parse", "llm", "completions", "commonsense", "frames", "elements", "facets")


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
    if count:
        parsed = _about(paths.PARSED, [description])
        completions = read_table(paths.COMPLETIONS, filters=this_todo)
        texts = completions["completion"].to_pylist()
        commonsense, frames = _about(paths.COMMONSENSE, texts), _about(paths.FRAMES, texts)
    else:
        parsed, completions, commonsense, frames = _label(description, list_name, params)
    facets = read_table(paths.FACETS, filters=this_todo).to_pylist()
    if not count and not facets and "verb" in params.facets.sources:
        verbs = own_actions(params.parse.verbs)
        facets = list(from_verbs(completions.to_pylist(), Drops(), verbs))
    about = (pc.field("description") == description) & (
        pc.field("list").is_null() | (pc.field("list") == list_name)
    )
    judged = [
        row for path in paths.JUDGED if path.exists() for row in read_table(path, filters=about).to_pylist()
    ]
    elements = read_table(paths.FRAME_ELEMENTS)
    stale = stale_stages(PIPELINE, params)
    return Trace(
        description,
        list_name,
        count,
        parsed.to_pylist()[0],
        completions.to_pylist(),
        commonsense.to_pylist(),
        frames.to_pylist(),
        dict(zip(elements["element"].to_pylist(), elements["weight"].to_pylist(), strict=True)),
        [[facet, row[facet], row["source"]] for row in facets for facet in facet_names(row) if row[facet]],
        judged,
        [name for name in LABEL_STAGES if PIPELINE[name] in stale],
    )


def _about(path: Path, texts: list[str]) -> pa.Table:
    return read_table(path, filters=pc.field("text").isin(pa.array(texts, pa.string())))


def _label(description: str, list_name: str, params: Params) -> tuple[pa.Table, ...]:
    # These load the models, which a to-do from the corpus does not need.
    from todolite.labels.commonsense.generator import Teacher
    from todolite.labels.commonsense.labelling import label_commonsense
    from todolite.labels.completions.complete import load_completer
    from todolite.labels.completions.completion import main_verbs
    from todolite.labels.frames.identify import label_frames, load_identifier
    from todolite.syntax.parse.analysis import load_tagger, parse_texts

    for model in (paths.TEACHER, paths.FRAME_MODEL):
        if not model.is_dir():
            raise TodoliteError(f"A new to-do needs {model}. Build it with `snakemake --cores all`.")
    parsed = parse_texts(
        [description], load_tagger(params.spacy.model), read_table(paths.NGRAMS), params.parse
    )
    everything = pa.concat_tables([read_table(paths.PARSED), parsed])
    completions, _ = load_completer(
        Store(WORK / f"spill-{os.getpid()}"), read_table(paths.TODOS), everything, params.completions
    ).complete([(description, list_name)])
    verbs = dict(main_verbs(completions))
    commonsense, _ = label_commonsense(verbs, Teacher(paths.TEACHER), params.commonsense)
    return (
        parsed,
        completions,
        commonsense,
        label_frames(verbs, load_identifier(paths.FRAME_MODEL, params), params.frames)[0],
    )
