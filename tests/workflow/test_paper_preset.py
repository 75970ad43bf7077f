"""The paper's recipe from end to end, with small stand-ins for its large resources."""

import gzip
import json
import random
import re
from contextlib import chdir

import pyarrow.parquet as pq
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    BartTokenizer,
    RobertaConfig,
    RobertaForMaskedLM,
    RobertaTokenizer,
)

from todolite import Encoder, TodoliteError, Todos
from todolite.engine.artifacts import dropped_rows, read_schema
from todolite.engine.params_file import load_params
from todolite.engine.runner import Run
from todolite.readers.registry import read_todos
from todolite.stages.registry import PIPELINE
from todolite.starter.lists import LIST_FILES
from todolite.starter.todos import TODO_FILES

SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
TODOS = [*read_todos(TODO_FILES[0].with_name("household.tsv"))][::12]
SECRETS = ["buy xyzzy", f"{TODOS[50].description}\txyzzy", "xyzzy " * 30]  # each is written once
# Enough on three lists to hold some out.
FILED = [f"buy {at} {name}\t{name}\tTrue" for name in ("tools", "toys", "pies") for at in range(20)]
THAI = ["ล้างรถ\ttoys\tTrue\tann"] * 2
TEXTS = [todo.description for todo in TODOS]


def write_models(folder):
    torch.manual_seed(0)
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(TEXTS, vocab_size=400, special_tokens=SPECIAL)
    for name in ("comet", "roberta"):
        (folder / name).mkdir()
        pieces.save_model(str(folder / name))

    tokenizer = BartTokenizer.from_pretrained(folder / "comet")
    tokenizer.add_tokens(["xNeed", "xIntent"])
    tokenizer.save_pretrained(folder / "comet")
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    halves = {f"{half}_{key}": size for half in ("encoder", "decoder") for key, size in sizes.items()}
    config = BartConfig(vocab_size=len(tokenizer), d_model=32, init_std=0.5, **halves)
    BartForConditionalGeneration(config).save_pretrained(folder / "comet")

    tokenizer = RobertaTokenizer.from_pretrained(folder / "roberta")
    tokenizer.save_pretrained(folder / "roberta")
    config = RobertaConfig(
        vocab_size=len(tokenizer), hidden_size=24, num_hidden_layers=1, intermediate_size=32
    )
    RobertaForMaskedLM(config).save_pretrained(folder / "roberta")


def write_depcc(file, sentences):
    lines = []
    for sentence in sentences:
        lines += ["", f"# text = {sentence}"]
        lines += [f"{at}\t{word}\t{word}\tNN\tNN\t\t0\tdep\t_\tO" for at, word in enumerate(sentence.split())]
    file.write_bytes(gzip.compress("\n".join(lines).encode()))


def write_public_data(folder):
    pick = random.Random(0).choice
    latte = [
        {"id": str(at), "description": f"{text} soon", "list": "default list"}
        | {"place_votes": {pick(["bank", "gym"]): 2}}
        | {"locations": [pick(["home", "work"])], "time_votes": {pick(["WD-morning", "WD-evening"]): 3}}
        for at, text in enumerate(TEXTS)
    ]
    landes = [{"class-label": pick("ab"), "instance": {"panon": {"text": text}}} for text in TEXTS[:40]]
    for name, rows in {"ms-latte/tasks.jsonl": latte, "landes-2018/todo-dataset.json": landes}.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text("\n".join(map(json.dumps, rows)))


def run_here(project, stages):
    """In this process, to spare the imports. Two processes train, and Snakemake has the last."""
    with chdir(project.folder):
        for stage in stages[:-1]:
            if stage.name == "train":
                project.run(
                    "torchrun",
                    "--standalone",
                    "--local-addr",
                    "127.0.0.1",
                    "--nproc-per-node",
                    "2",
                    "-m",
                    "todolite",
                    "run",
                    "train",
                )
            else:
                Run(stage, load_params()).whole()


def test_the_paper_preset_runs(folder, server, caplog):
    served, address = server
    write_depcc(served / "part-0.gz", ["Please water the garden .", "Water is cold ."])
    write_depcc(served / "part-1.gz", ["They water the zucchini ."])
    write_models(folder.folder)
    write_public_data(folder / "public")
    rows = [f"{todo.description}\t{todo.list_name}\t{len(todo.description) > 12}" for todo in TODOS]
    rows_of_owners = [f"{row}\t{name}" for row in [*rows, *FILED] for name in ("ann", "xyzzy")]
    (folder / "mine.tsv").write_text(
        "\n".join(["title\tlist\tlong\twhose", *rows_of_owners, *SECRETS, *THAI])
    )
    (folder / "other.tsv").write_text("\n".join(LIST_FILES[0].read_text().splitlines()[:100]))
    (folder / "labelled.tsv").write_text("\n".join(["title\tlist\tlong", *rows]))

    corpus = ["--corpus", "mine.tsv", "--user-column", "whose"]
    folder.run("todolite", "init", ".", "--preset", "paper", *corpus, "--data", "public")
    folder.set(
        spacy={"model": "en_core_web_sm"},
        ingest={"datasets": [], "min_count": 2},
        encoder={"base": "roberta"},
        ngrams={"depcc_url": address + "/part-{index}.gz", "depcc_files": 2, "min_count": 2, "shards": 2},
        teacher={"checkpoint": "comet"},
        commonsense={"shards": 1, "max_tokens": 4},
        frame_model={"encoder": "roberta", "max_documents": 2, "exemplars": 0, "epochs": 1},
        train={"epochs": 2, "frozen_epochs": 1, "batch_size": 16, "accumulate": 2, "precision": "fp32"},
        distil={"examples": 200, "epochs": 1, "precision": "fp32"},
        evaluate={"tables": ["other.tsv"]},
        probe={"datasets": ["landes", "ms-latte"], "splits": 1, "pairs": 100}
        | {"tables": [{"file": "labelled.tsv", "labels": ["long"]}]},
    )
    run_here(folder, PIPELINE.default)
    output = folder.snakemake()

    assert "Human labels" in output
    assert "Your labels" in output
    assert_a_verdict_is_reached(folder, output)
    assert "1 of the to-dos. For other languages" in caplog.text
    for name in ("parsed", "completions"):
        assert dropped_rows(read_schema(folder / f"data/{name}.parquet"))["other_language"] == 1
    ngrams = pq.read_table(folder / "data/ngrams.parquet").to_pylist()
    assert sum(row["count"] for row in ngrams if row["tokens"] == ["water", "the", "<oov>"]) == 2
    assert set(pq.read_table(folder / "data/commonsense.parquet")["teacher"].to_pylist()) == {"comet"}
    trained_on = pq.read_table(folder / "data/todos.parquet")["description"].to_pylist()
    assert set(trained_on).isdisjoint(TEXTS[:40])
    sources = set(pq.read_table(folder / "data/completions.parquet")["source"].to_pylist())
    assert sources <= {"itself", "superstring", "template"}
    assert Encoder.load(folder / "models/encoder").encode(["milk"]).shape == (1, 24)
    todos = Todos(["milk", "Milk!"], model=folder / "models/encoder")
    assert set(todos.predict("long", "place")["long"].to_pylist()) <= {"true", "false"}
    assert todos.search("milk")["match"].to_pylist() == ["exact", "words"]
    with pytest.raises(TodoliteError, match="this encoder has none"):
        todos.group()
    folder.assert_both_tools_are_done()
    assert_the_studies_reach_the_report(folder)
    assert_the_privacy_filter_let_nothing_through(folder)


def assert_a_verdict_is_reached(project, output):
    """The paper's recipe is measured on lists, and learns nothing from them."""
    metrics = json.loads((project / "reports/verdict.json").read_text())
    assert re.search(r"its base on your lists \(.* held-out to-dos\)\.$", metrics["verdict"])
    assert metrics["verdict"] in output
    assert metrics["verdict"] in (project / "reports/report.html").read_text()
    for group in ("seen owners", "other.tsv"):
        assert list(metrics[group]) == ["todolite", "fast", "base", "TF-IDF"]
    assert [pq.read_metadata(project / f"data/{name}.parquet").num_rows for name in ("lists", "topics")] == [
        0,
        0,
    ]


def assert_the_privacy_filter_let_nothing_through(project):
    for file in project.folder.rglob("*"):
        if file.is_file() and file.name != "mine.tsv":
            is_table = file.suffix == ".parquet"
            assert b"xyzzy" not in (
                str(pq.read_table(file).to_pylist()).encode() if is_table else file.read_bytes()
            ), file


def assert_the_studies_reach_the_report(project):
    (project / "vectors.txt").write_text("clean 1 0\nbuy 0 1\n")
    (tables := project / "public/two-sequence/mood").mkdir(parents=True)
    for part in ("train", "dev", "test"):
        (tables / f"{part}.csv").write_text(f"seq1,seq2,label\n{part},clean,yes\n{part},buy,no\n")
    rows = (f"{verb} thing {at},{verb}ing\n" for verb in ("paint", "read", "pack") for at in range(12))
    (project / "lists.csv").write_text("title,list\n" + "".join(rows))
    models = [
        {"name": "plain", "model": "roberta"},
        {"name": "adapted", "model": "roberta", "adapt_epochs": 1},
    ]
    project.set(
        baselines={"models": models, "word_vectors": "vectors.txt"},
        commands={"models": models[:1], "tables": ["lists.csv"]},
        ablation={
            "shared": {"train": {"epochs": 1}},
            "variants": {
                "bag of words": {
                    "train": {"architecture": "dan", "task_weights": {"unigram": 1.0}},
                    "export": {"precision": "int8"},
                }
            },
        },
        finalists={"variants": {"topic alone": {"export": {"intent": 0.0, "topic": 1.0}}}},
        fine_tuning={"splits": 1, "epochs": 1},
        transfer={"word_vectors": "vectors.txt", "seeds": 2, "epochs": 1, "timed": ["mood"]}
        | {"tasks": {"mood": {}}, "models": {"with vectors": {"pretrained": True}}},
    )
    studies = [stage for stage in PIPELINE.values() if stage.target != "all"]
    assert project.planned() == set()
    assert project.planned("studies") == {"studies", *(stage.name for stage in studies)} - {"transfer"}
    run_here(project, studies)
    output, page = project.snakemake("studies", "transfer"), (project / "reports/report.html").read_text()
    for name in (
        "adapted",
        "word vectors",
        "TF-IDF",
        "bag of words",
        "todolite fast",
        "with vectors",
        "mood, bi-LSTM",
        "topic alone",
        "tuned on coloc",
        "lists: seen owners",
        "Significant",
        "lists: lists.csv",
        "regression",
        "TF-IDF of characters",
    ):
        assert name in output
        assert name in page
    assert page.count("<figure>") == 3 + 4  # a loss curve for each of the paper's tasks
    scores = pq.read_table(project / "reports/measures.parquet").to_pylist()
    assert len({row["score"] for row in scores if row["measure"] == "mean"}) == 6
    assert page.count('<g class="own">') == 2
    project.assert_both_tools_are_done()

    project.set(fine_tuning={"epochs": 2})
    assert project.computed("dvc") == {"report"}
    assert "tuned on coloc" not in (project / "reports/report.html").read_text()
