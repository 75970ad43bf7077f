"""From a corpus with owners to the verdict, with a tiny BERT and stand-ins for the paper's labels.

The user has a facet of their own too, and has corrected a label of every to-do.
"""

import json
import shutil
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from todolite import Todos, read_artifact
from todolite.comparison.remembering import RememberingEncoder
from todolite.engine.artifacts import dropped_rows, read_schema, read_table, write_table
from todolite.engine.params_file import load_params
from todolite.engine.paths import PARAMS
from todolite.engine.runner import Run
from todolite.evaluation.held_out_lists import held_out_lists
from todolite.export.fast import distil
from todolite.labels.corrections import JUDGED_SCHEMA
from todolite.labels.topics.teacher import TopicTeacher
from todolite.params import TaskWeights
from todolite.readers.registry import read_todos
from todolite.stages import paths
from todolite.stages.registry import PIPELINE
from todolite.starter.facets import FACET_FILES
from todolite.starter.lists import LIST_FILES
from todolite.training.mixture import Mixture
from todolite.training.tasks.facets import Facets

# The user happens to have written what the starter's examples and lists say, so those could leak too.
STARTERS = [
    list({todo.description: None for todo in read_todos(file)})[:60]
    for file in (FACET_FILES[0], LIST_FILES[0])
]
TEXTS = list(dict.fromkeys([*STARTERS[0], *STARTERS[1]]))
UNSEEN_LIST = next(iter(held_out_lists("test").values()))[0]
LISTS = ["work", "home", "garden", UNSEEN_LIST]
# Its name is that of one of search's features. The last of these to-dos are not in the corpus.
FEEDBACK = {text: "=Home" if at < 60 else "Work" for at, text in enumerate(TEXTS)}
FEEDBACK |= {f"zebra number {at}": "Zoo" for at in range(20)}


def write_stand_ins():
    todos = read_table(paths.TODOS).select(["description", "list"]).to_pylist()
    texts, sure = sorted({row["description"] for row in todos}), {"rank": 1, "confidence": 1.0, "verb": "buy"}
    frame = {"frame": "Buying", "source": "model", "core_elements": ["Buyer"], "noncore_elements": ["Time"]}
    tables = {
        paths.PARSED: [{"text": text, "verb": "buy"} for text in texts],
        paths.COMPLETIONS: [row | sure | {"completion": row["description"]} for row in todos],
        paths.COMMONSENSE: [
            {"text": text, "relation": relation, "generation": "to shop", "rank": 1, "source": "teacher"}
            for text in texts
            for relation in ("xNeed", "xIntent")
        ],
        paths.FRAMES: [{"text": text} | frame for text in texts],
    }
    for path, rows in tables.items():
        write_table(path, pa.Table.from_pylist(rows))
    for path in paths.JUDGED:
        write_table(path, JUDGED_SCHEMA.empty_table())
    embeddings = pa.FixedSizeListArray.from_arrays(np.eye(2, 16, dtype="f").ravel(), 16)
    elements = {"element": ["Buyer", "Time"], "weight": [1.0, 0.3], "embedding": embeddings}
    write_table(paths.FRAME_ELEMENTS, pa.table(elements))
    paths.TOPIC_TEACHER.mkdir(parents=True)
    general = dict.fromkeys(TEXTS[::2], "starter_facets")
    TopicTeacher(load_params().topic_teacher.models).fit(general, paths.TOPIC_TEACHER)


def run(*stages):
    for name in stages:
        Run(PIPELINE[name], load_params()).whole()


@pytest.fixture(scope="module")
def labelled(tiny_bert, tmp_path_factory):
    params = {
        "ingest": {"files": ["mine.tsv"], "datasets": [], "hold_out": []},
        "encoder": {"base": str(tiny_bert)},
        "topic_teacher": {"models": [{"model": str(tiny_bert)}]},
        "lists": {"max_starter": 60},
        "facets": {"max_examples": 50, "tables": [{"file": "labelled.tsv", "labels": ["Feedback"]}]},
        "corrections": {"files": ["corrections.tsv"]},
        "probe": {"splits": 1, "pairs": 100},
        "train": {"heads": 2, "epochs": 1, "list_epochs": 1, "precision": "fp32"},
        "distil": {"vocabulary": 1000, "examples": 400, "epochs": 1, "width": 8, "precision": "fp32"},
        "evaluate": {"hold_out": 0.3},
    }
    # Bo has a few of Ann's to-dos, on lists of his own.
    rows = [f"{text}\t{LISTS[at % 4]}\tann" for at, text in enumerate(TEXTS)]
    rows += [f"{text}\t{('cabin', 'boat')[at % 2]}\tbo" for at, text in enumerate(TEXTS[::5])]
    with chdir(folder := tmp_path_factory.mktemp("held_out")):
        PARAMS.write_text(json.dumps(params))
        Path("mine.tsv").write_text("\n".join(["title\tlist\tuser", *rows]))
        labels = (f"{text}\t{LISTS[at % 4]}\t{value}" for at, (text, value) in enumerate(FEEDBACK.items()))
        Path("labelled.tsv").write_text("\n".join(["title\tlist\tFeedback", *labels]))
        corrections = (f"{text}\ttime\tweekend" for text in TEXTS)
        Path("corrections.tsv").write_text("\n".join(["description\tkind\tcorrection", *corrections]))
        run("ingest", "hold_out", "llm")
        write_stand_ins()
        run("facets", "dataset", "topics", "lists")
    return folder


@pytest.fixture(scope="module")
def held_out(labelled):
    descriptions = set(read_artifact("held_out", labelled).description)
    assert all(descriptions & set(texts) for texts in (*STARTERS, TEXTS[::5], TEXTS[::2], TEXTS[1::2]))
    return descriptions


@pytest.fixture(scope="module")
def transfer_set(labelled):
    """Train both encoders, and return the to-dos that the fast one learnt from."""
    with chdir(labelled), patch.object(distil, "train_student", wraps=distil.train_student) as train_student:
        run("train", "export", "distil")
    return train_student.call_args.args[2]


@pytest.mark.parametrize(
    ("name", "column"), [("dataset", "description"), ("lists", "description"), ("topics", "text")]
)
def test_nothing_held_out_is_among_the_labels_to_train_on(labelled, held_out, name, column):
    texts = set(read_artifact(name, labelled)[column])
    assert texts & set(TEXTS) == set(TEXTS) - held_out
    assert dropped_rows(read_schema(labelled / f"data/{name}.parquet"))["held_out"] > 0


def test_held_out_to_dos_are_still_labelled_but_are_no_facet_examples(labelled, held_out):
    facets = read_artifact("facets", labelled).groupby("source").description.agg(set)
    assert held_out <= facets["verb"] & facets["correction"]
    assert held_out.isdisjoint(facets["starter"] | facets["own_example"])
    written = [todo.description for file in FACET_FILES for todo in read_todos(file)]
    unused = sum(map(held_out.__contains__, written)) + len(FEEDBACK.keys() - facets["own_example"])
    assert dropped_rows(read_schema(labelled / paths.FACETS))["held_out"] == unused


def test_no_correction_or_own_example_brings_a_held_out_to_do_into_training(labelled, held_out, tmp_path):
    labels = {"dataset": labelled / paths.DATASET, "facets": labelled / paths.FACETS}
    [block] = Mixture(labels, {"facets": Facets.columns}, [Facets.examples(TaskWeights())], tmp_path).files
    rows = pq.read_table(block).to_pylist()
    assert {row["description"] for row in rows} & set(TEXTS) == set(TEXTS) - held_out
    assert all(row["time"] == ["weekend"] and row["action"] for row in rows if row["in_corpus"])
    assert any(row["feedback"] == ["Zoo"] for row in rows)


def test_nothing_held_out_is_in_the_transfer_set(transfer_set, held_out):
    descriptions, lists = map(set, zip(*transfer_set, strict=True))
    assert descriptions & set(TEXTS) == set(TEXTS) - held_out
    assert lists & set(LISTS) == set(LISTS) - {UNSEEN_LIST}


@pytest.mark.parametrize("model", [paths.ENCODER, paths.FAST])
def test_a_new_facet_has_its_part_of_the_vector_and_its_column(labelled, transfer_set, model):
    todos = Todos(["zebra number 77", "call mom"], model=labelled / model)
    config = json.loads((labelled / model / "config.json").read_text())
    assert config["facets"]["feedback"] == ["=Home", "Work", "Zoo"]
    assert config["dimension"] == 16 + sum(map(len, config["facets"].values()))
    zebra, _ = todos.predict("feedback").to_pylist()
    assert zebra["feedback"] == "Zoo" and 1 / 3 < zebra["feedback_confidence"] <= 1
    assert todos.search("mom")["description"][0].as_py() == "call mom"


def test_a_new_facet_is_scored_on_every_example_that_did_not_train(labelled, transfer_set, held_out):
    with chdir(labelled):
        run("probe")
    scores = read_artifact("facet_scores", labelled).set_index("system")
    trained = set(read_artifact("facets", labelled).query("source == 'own_example'").description)
    assert list(scores.index) == ["todolite", "fast", "base", "majority"]
    assert set(scores.rows) == {len(FEEDBACK) - len(trained)} and len(FEEDBACK) - len(trained) > len(held_out)
    assert scores.accuracy["todolite"] > scores.accuracy["majority"]
    for model in (paths.ENCODER, paths.BEFORE_LISTS):
        assert {"intent", "feedback"} < set(Todos(["milk"], model=labelled / model).predict().column_names)


def test_the_encoder_records_the_to_dos_whose_lists_it_learnt_and_its_rival_none(labelled, transfer_set):
    learnt = read_artifact("lists", labelled).query("source == 'corpus'").description
    folders = paths.ENCODER, paths.FAST, paths.BEFORE_LISTS
    own, fast, rival = (RememberingEncoder.load(labelled / path) for path in folders)
    assert all(map(fast.trained_on.may_hold, learnt))
    assert all(map(own.trained_on.may_hold, learnt)) and not any(map(rival.trained_on.may_hold, learnt))
    assert own.fingerprint != rival.fingerprint and rival.trained_on.is_empty


def test_the_encoders_and_their_rivals_are_scored_on_them(labelled, transfer_set, held_out):
    with chdir(labelled):
        shutil.copytree(paths.BEFORE_LISTS, "june")
        params = json.loads(PARAMS.read_text())
        params["evaluate"]["models"] = [{"name": "june", "model": "june"}]
        PARAMS.write_text(json.dumps(params))
        run("evaluate")
    metrics = json.loads((labelled / paths.VERDICT).read_text())
    assert list(metrics["seen owners"]) == ["todolite", "before lists", "fast", "june", "base", "TF-IDF"]
    assert metrics["compared"].endswith(f"learnt your lists, on {len(held_out)} held-out to-dos")
    assert list(metrics["jobs"]) == ["filing", "search", "neighbours"]
    assert metrics["ship"] in metrics["verdict"] and "drawn at random" in metrics["verdict"]
    assert read_artifact("list_scores", labelled).score.between(0, 1).all()
