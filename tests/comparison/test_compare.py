import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import average_precision_score
from typer.testing import CliRunner

from todolite import TodoliteError, Todos
from todolite.cli import app
from todolite.comparison import jobs
from todolite.comparison.histories import Filing, History
from todolite.encoder.checksums import write_checksums
from todolite.evaluation.stand_ins import StandIn, character_tfidf
from todolite.todos.trained_on import TrainedOn

MODELS = Path(__file__).parents[1] / "released/497bd88/project/models"
WORDS = {"garden": "weed the beds", "taxes": "scan a receipt", "car": "check the tyres", "band": "tune drums"}
TODOS = [
    Filing(f"{WORDS[name]} {at}", name, datetime(2024, 1, 1) + timedelta(at))
    for at, name in enumerate(np.random.default_rng(0).choice(list(WORDS), 100).tolist())
]
HISTORY = History("ann", TODOS[:60], TODOS[60:])


@pytest.fixture(scope="module")
def tfidf():
    return StandIn(character_tfidf([todo.description for todo in TODOS]))


@pytest.fixture
def file(tmp_path):
    rows = (f"{todo.description},{todo.list},{todo.created:%Y-%m-%d},ann" for todo in sorted(TODOS))
    (file := tmp_path / "todos.csv").write_text("\n".join(["title,list,created,user", *rows]))
    return file


def compare(*arguments, models=(MODELS / "encoder", MODELS / "fast")):
    options = [each for model in models for each in ("--model", model)]
    return CliRunner().invoke(app, ["compare", *map(str, [*arguments, *options])], catch_exceptions=False)


def trained_on(todos, tmp_path):
    folder = shutil.copytree(MODELS / "fast", tmp_path / "trained")
    TrainedOn.of([todo.description for todo in todos]).write(folder)
    write_checksums(folder)
    return folder


def test_the_replay_misses_a_new_list_until_it_has_been_added_to(tfidf):
    new = [*TODOS[60:70], *(Filing(f"book the ferry {at}", "holiday") for at in range(6))]
    is_right, confidences = jobs.replay(TODOS[:60], new, tfidf)
    assert is_right[:10].all() and not is_right[10] and is_right[-1]
    assert confidences[10] < confidences[:10].mean() <= 1


def test_search_and_neighbours_get_scikit_learns_average_precision(tfidf):
    random = np.random.default_rng(1)
    texts = [todo.description for todo in HISTORY.new]
    lists = random.permutation([todo.list for todo in HISTORY.new])
    history = HISTORY._replace(new=list(map(Filing, texts, lists.tolist())))
    expected = []
    for name in sorted(WORDS):
        found = Todos(texts, model=tfidf).search(name, 40)["description"].to_pylist()
        hits = lists[[texts.index(text) for text in found]] == name
        share = hits.sum() / (lists == name).sum()
        expected.append(share and share * average_precision_score(hits, -np.arange(len(found))))
    assert jobs.search(history, tfidf) == pytest.approx(expected)
    assert jobs.neighbours(HISTORY, tfidf) == pytest.approx(np.ones(40))
    assert jobs.neighbours(history, tfidf).mean() == pytest.approx(0.3, abs=0.1)


def test_there_is_a_row_for_each_job_and_model_with_its_gain_over_the_first(file):
    done = compare(file, "--json", "--user", "ann", "-o", file.with_name("scores.csv"))
    rows = json.loads(done.stdout)
    assert [(row["job"], Path(row["model"]).name) for row in rows] == [
        (job, model) for job in ("filing", "search", "neighbours") for model in ("encoder", "fast")
    ]
    for first, second in zip(rows[::2], rows[1::2], strict=True):
        assert (first["gain"], first["gain_low"], first["gain_high"]) == (0, 0, 0)
        assert second["gain"] == pytest.approx(second["score"] - first["score"])
        assert second["gain_low"] <= second["gain"] <= second["gain_high"]
    assert "on 40 newest to-dos" in done.stderr and "no record of what" in done.stderr
    assert len(file.with_name("scores.csv").read_text().splitlines()) == 7


def test_a_model_is_no_better_than_itself(file):
    output = compare(file, models=[MODELS / "fast"] * 2).stdout
    assert output.count(": no clear difference") == 3 and "Keep the one that you have" in output


def test_list_names_in_another_script_do_not_each_bring_a_warning(file, caplog):
    file.write_text(file.read_text().replace(",garden,", ",庭,").replace(",car,", ",車,"), encoding="utf-8")
    compare(file)
    assert "the query" not in caplog.text
    Todos(["weed the beds"], model=MODELS / "fast").search("庭")
    assert "the query" in caplog.text


def test_no_model_is_scored_on_what_it_was_trained_on(file, tmp_path):
    output = compare(file, models=[MODELS / "fast", trained_on(TODOS[:80], tmp_path)]).stdout
    assert "trained may have been trained on them" in output and "Too few to tell" in output
    with pytest.raises(TodoliteError, match=r"nothing fair to compare on.*written since"):
        compare(file, models=[MODELS / "fast", trained_on(TODOS, tmp_path / "all")])


def test_mistakes_come_with_their_fix(file):
    with pytest.raises(TodoliteError, match="Give --model twice"):
        compare(file, models=[MODELS / "fast"])
    file.write_text("\n".join(file.read_text().splitlines()[:20]))
    with pytest.raises(TodoliteError, match=r"todos\.csv has no owner with 30 to-dos.*--user"):
        compare(file)
    with pytest.raises(TodoliteError, match="No to-do belongs to the user 'bo'"):
        compare(file, "--user", "bo")
