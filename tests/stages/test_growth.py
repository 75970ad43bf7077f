"""The labelling stages' caches, with the tiny models of a released project."""

import json
import shutil
from pathlib import Path

import pyarrow as pa
import pytest

from todolite.core.memo import Memo
from todolite.core.merging import merge
from todolite.corpus.hold_out import SCHEMA as HELD_OUT_SCHEMA
from todolite.engine.artifacts import read_table, write_table
from todolite.engine.params_file import load_params, read_yaml
from todolite.engine.paths import PARAMS
from todolite.engine.runner import Run
from todolite.labels.llm.table import SCHEMA as LLM_SCHEMA
from todolite.stages import paths
from todolite.stages.registry import PIPELINE
from todolite.syntax.parse import workers

STAGES = "parse", "completions", "commonsense", "frames"


@pytest.fixture(autouse=True)
def tiny(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "released/8b5a766/project", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    write_table(paths.LLM_LABELS, LLM_SCHEMA.empty_table())
    write_table(paths.HELD_OUT, HELD_OUT_SCHEMA.empty_table())
    change(
        spacy={"model": "en_core_web_sm"},
        completions={"neighbour_encoder": "frame_encoder", "min_neighbour_confidence": 0.0},
        commonsense={"shards": 1, "max_tokens": 4},
        frame_model={"encoder": "frame_encoder"},
    )


@pytest.fixture
def computed(monkeypatch):
    """The keys that no cache had, by the cache's name."""
    found, look_up = {}, Memo.look_up

    def noted(memo, keys, compute):
        name = Path(memo.file).name.partition("-")[0]
        return look_up(memo, keys, lambda new: found.setdefault(name, []).extend(new) or compute(new))

    monkeypatch.setattr(Memo, "look_up", noted)
    return found


def change(**sections):
    merge(sections, params := read_yaml(PARAMS))
    PARAMS.write_text(json.dumps(params))


def run(*names, force=False):
    for name in names:
        Run(PIPELINE[name], load_params(), force).whole()
    return {path: path.read_bytes() for name in names for path in PIPELINE[name].outputs}


def add(*descriptions):
    todos = read_table(paths.TODOS)
    rows = [{"description": text, "list": "inbox", "count": 1, "source": "mine"} for text in descriptions]
    write_table(paths.TODOS, pa.concat_tables([todos, pa.Table.from_pylist(rows, todos.schema)]))


@pytest.mark.slow
def test_a_grown_corpus_is_labelled_as_from_scratch_but_only_where_it_is_new(computed):
    add("zorblat", "buy quince")
    run(*STAGES)
    first = {name: len(keys) for name, keys in computed.items()}
    computed.clear()
    add("buy quince paste", "quince thing")
    grown = run(*STAGES)
    assert computed["workers"] == ["buy quince paste", "quince thing"]
    assert set(computed) == {"workers", "vectors", "labelling", "generator", "identify"}
    assert all("quince" in key for keys in computed.values() for key in keys)

    computed.clear()
    assert run(*STAGES, force=True) == grown
    assert all(len(computed[name]) > count for name, count in first.items())


@pytest.mark.slow
def test_a_parse_is_not_reused_once_the_verbs_or_the_ngrams_change(computed):
    def verb():
        run("parse")
        return read_table(paths.PARSED, filters=[("text", "=", "cake box")])["verb"][0].as_py()

    add("cake box")
    Path("verbs.csv").write_text("verb\nzorblat\n")
    change(parse={"verbs": ["verbs.csv"]})
    assert verb() is None
    Path("verbs.csv").write_text("verb\ncake\n")
    assert verb() == "cake"
    computed.clear()
    write_table(paths.NGRAMS, read_table(paths.NGRAMS)[1:])
    assert verb() == "cake" and "cake box" in computed["workers"]


@pytest.mark.slow
def test_workers_parse_as_one_process_does(monkeypatch):
    alone = run("parse")
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    monkeypatch.setattr(workers, "SMALLEST_SHARE", 1)
    monkeypatch.setattr(workers, "load_tagger", None)  # so that this process cannot do it
    workers._tagger.cache_clear()
    assert run("parse", force=True) == alone
