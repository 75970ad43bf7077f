import pyarrow as pa

from todolite.report.studies import study_tables


def probes(dataset, **columns):
    """Keyword names are `encoder__metric`, and values the score in each split."""
    where = {"labels": "human", "dataset": dataset, "task": "intent"}
    return pa.Table.from_pylist(
        [
            where | dict(zip(["encoder", "metric"], name.split("__"), strict=True)) | {"score": score}
            for name, scores in columns.items()
            for score in scores
        ]
    )


def test_a_split_counts_only_if_it_survives_bonferronis_correction():
    table = probes(
        "mine",
        todolite__accuracy=[0.9, 0.9, 0.9, 0.1],
        RoBERTa__accuracy=[0.5] * 4,
        RoBERTa__p_value=[0.001, 0.01, 0.02, 0.001],
    )
    scores, significance = study_tables({"baselines": table})
    assert scores.rows == [["todolite", ".700 ± .636"], ["RoBERTa", ".500 ± .000"]]
    assert significance.rows == [["RoBERTa", "2 : 1"]]


def test_the_papers_figure_stands_only_beside_the_same_data():
    table = probes("landes", todolite__accuracy=[0.8], RoBERTa__accuracy=[0.6])
    scores, _ = study_tables({"baselines": table})
    assert scores.header[-1] == "in the paper"
    assert scores.rows == [["todolite", ".800", ""], ["RoBERTa", ".600", ".506"]]


def test_markup_in_a_list_or_encoder_name_stays_text(open_report, results):
    name = "<img src=x onerror=alert(1)>"
    point = {"description": "milk", "list": "to buy", "verb": "buy", "verb_in_list": True, "encoder": name}
    studies = {
        "attention": pa.Table.from_pylist([{"list": name, "todos": 20, "score": 0.1, "error": 0.01}]),
        "picture": pa.Table.from_pylist([point | {"x": -3.0, "y": 0.0}, point | {"x": 5.0, "y": 2.0}]),
    }
    page = open_report(results(studies=studies))
    assert page.inner_text("#studies").count(name) == 2
    assert [dot.get_attribute("cx") for dot in page.locator("circle.buy.dot").all()] == ["10.0", "190.0"]


def test_the_best_model_is_chosen_on_dev_and_stands_beside_the_posters():
    rows = [
        {"task": "topic5", "metric": "topic_mae", "model": model, "dev": dev, "test": test}
        for model, dev, test in [("STL DAN", 0.9, 0.7), ("mine", 0.8, 0.95)]
    ]
    [table] = study_tables({"transfer": pa.Table.from_pylist(rows)})
    assert [row[1] for row in table.rows] == [".700", ".907", ".950", ".950", ".856"]
