"""A project of the paper's recipe, with small stand-ins for its large resources."""

import gzip
import json
import random
from contextlib import chdir
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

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


def write_tables(folder):
    rows = [f"{todo.description}\t{todo.list_name}\t{len(todo.description) > 12}" for todo in TODOS]
    rows_of_owners = [f"{row}\t{name}" for row in [*rows, *FILED] for name in ("ann", "xyzzy")]
    (folder / "mine.tsv").write_text(
        "\n".join(["title\tlist\tlong\twhose", *rows_of_owners, *SECRETS, *THAI])
    )
    (folder / "other.tsv").write_text("\n".join(LIST_FILES[0].read_text().splitlines()[:100]))
    (folder / "labelled.tsv").write_text("\n".join(["title\tlist\tlong", *rows]))


@pytest.fixture(scope="session")
def run_here():
    """Run stages in this process, to spare each its imports."""

    def run(project, stages):
        with chdir(project.folder):
            for stage in stages:
                Run(stage, load_params()).whole()

    return run


@pytest.fixture(scope="session")
def paper(project_in, run_here, tmp_path_factory):
    """Two processes train it, and Snakemake runs its last stage. Do not change it."""
    project, served = project_in(tmp_path_factory.mktemp("paper")), tmp_path_factory.mktemp("depcc")
    write_depcc(served / "part-0.gz", ["Please water the garden .", "Water is cold ."])
    write_depcc(served / "part-1.gz", ["They water the zucchini ."])
    write_models(project.folder)
    write_public_data(project / "public")
    write_tables(project.folder)
    depcc = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served))
    Thread(target=depcc.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{depcc.server_port}"

    corpus = ["--corpus", "mine.tsv", "--user-column", "whose"]
    project.run("todolite", "init", ".", "--preset", "paper", *corpus, "--data", "public")
    project.set(
        spacy={"model": "en_core_web_sm"},
        ingest={"datasets": [], "min_count": 2},
        encoder={"base": "roberta"},
        ngrams={"depcc_url": address + "/part-{index}.gz", "depcc_files": 2, "min_count": 2, "shards": 2},
        teacher={"checkpoint": "comet"},
        commonsense={"shards": 1, "max_tokens": 4},
        frame_model={"encoder": "roberta", "max_documents": 2, "exemplars": 0, "epochs": 1},
        train={"epochs": 2, "frozen_epochs": 1, "batch_size": 16, "accumulate": 2, "precision": "fp32"},
        distil={"vocabulary": 1000, "examples": 200, "epochs": 1, "precision": "fp32"},
        evaluate={"tables": ["other.tsv"]},
        probe={"datasets": ["landes", "ms-latte"], "splits": 1, "pairs": 100}
        | {"tables": [{"file": "labelled.tsv", "labels": ["long"]}]},
    )
    stages, at = PIPELINE.default, PIPELINE.default.index(PIPELINE["train"])
    project.ingested = project.run("todolite", "run", "ingest")
    with depcc:
        run_here(project, stages[:at])
        depcc.shutdown()
    torchrun = ["torchrun", "--standalone", "--local-addr", "127.0.0.1", "--nproc-per-node", "2"]
    project.run(*torchrun, "-m", "todolite", "run", "train")
    run_here(project, stages[at + 1 : -1])
    project.output = project.snakemake()
    return project
