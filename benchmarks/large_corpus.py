"""A made-up corpus of any size, and stand-ins for what the neural stages would say of it.

Each description is a starter to-do, most of them with words added. Repeats and lists follow power laws.
Each user has a few lists, with several to-dos on each.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from todolite.core.normalise import normalise
from todolite.corpus.ingest import as_ingested
from todolite.corpus.selection import FILINGS_SCHEMA, REJECTED_SCHEMA, TODOS_SCHEMA
from todolite.engine.artifacts import read_table, write_table
from todolite.engine.paths import WORK
from todolite.labels.commonsense.labelling import SCHEMA as COMMONSENSE_SCHEMA
from todolite.labels.frames.identify import SCHEMA as FRAMES_SCHEMA
from todolite.readers.registry import read_todos
from todolite.stages import paths
from todolite.starter.facets import FACET_FILES
from todolite.starter.todos import TODO_FILES
from todolite.store import Store
from todolite.syntax.parse.analysis import SCHEMA as PARSED_SCHEMA
from todolite.syntax.parse.imperatives import is_known_verb

ROWS_PER_DESCRIPTION, ROWS_PER_USER, ROWS_PER_LIST = 6, 100, 20
JOINTS = ["", "", "for", "with", "at"]


def write_corpus(file: Path, rows: int) -> None:
    random = np.random.default_rng(0)
    files = [*TODO_FILES, *FACET_FILES]
    seeds = [(normalise(todo.description), todo.list_name) for each in files for todo in read_todos(each)]
    nouns = sorted({word for text, _ in seeds if (word := text.split()[-1]).isalpha()})
    usual_lists: dict[str, int] = {}  # by description
    while len(usual_lists) < rows // ROWS_PER_DESCRIPTION:
        for seed, joint, noun in random.integers(
            [len(seeds), len(JOINTS), len(nouns)], size=(1000, 3)
        ).tolist():
            text = seeds[seed][0]
            usual_lists.setdefault(
                " ".join(f"{text} {JOINTS[joint]} {nouns[noun]}".split()) if text in usual_lists else text,
                seed,
            )

    # Each description occurs once, and the other rows follow Zipf's law.
    chances = 1 / (np.arange(count := len(usual_lists)) + 10)
    chosen = random.permutation(np.r_[:count, random.choice(count, rows - count, p=chances / chances.sum())])
    lists = np.array(list(usual_lists.values()))[chosen]
    lists = np.where(random.random(rows) < 0.15, random.integers(len(seeds), size=rows), lists)
    # Runs of rows that share a list's name are dealt out to the users.
    names = np.unique([name for _, name in seeds], return_inverse=True)[1][lists]
    runs = np.argsort(np.argsort(names, kind="stable")) // ROWS_PER_LIST
    users = random.permutation(runs.max() + 1)[runs] // (ROWS_PER_USER // ROWS_PER_LIST)
    columns = {
        "title": pa.array(list(usual_lists)).take(chosen),
        "list": pa.array([name for _, name in seeds]).take(lists),
        "user": users,
    }
    csv.write_csv(pa.table(columns), file)


def write_ingested(file: Path) -> None:
    """What `ingest` makes of that corpus, whose descriptions need no cleaning, in a tenth of its time."""
    rows = csv.read_csv(file)
    names = rows["list"].unique()
    cleaned = pa.array([as_ingested("", name)[1] for name in names.to_pylist()])
    columns = {"description": rows["title"], "list": cleaned.take(pc.index_in(rows["list"], names))}
    (store := Store(WORK / "spill")).add(entries=pa.table(columns | {"user": rows["user"].cast(pa.string())}))
    todos = "SELECT description, list, count(*) AS count, $file AS source FROM entries GROUP BY 1, 2"
    filings = """SELECT DISTINCT "user", description, list, 'corpus' AS source,
        NULL::BIGINT AS "order", NULL::TIMESTAMP AS created FROM entries"""
    paths.TODOS.parent.mkdir()
    write_table(paths.TODOS, store.tables(f"{todos} ORDER BY 1, 2", TODOS_SCHEMA, file=file.name))
    write_table(paths.FILINGS, store.tables(f"{filings} ORDER BY ALL", FILINGS_SCHEMA))
    write_table(paths.REJECTED, REJECTED_SCHEMA.empty_table())


def tags(tokens: list[str]) -> list[str]:
    return ["VB" if not at and is_known_verb(token) else "NN" for at, token in enumerate(tokens)]


def write_parsed() -> None:
    """A known verb at the start is the verb, and what follows it the object."""

    def parsed(chunk: pa.Table) -> pa.Table:
        tokens = [text.split() for text in chunk["text"].to_pylist()]
        verbs = [words[0] if is_known_verb(words[0]) else None for words in tokens]
        objects = [verb and " ".join(words[1:]) for verb, words in zip(verbs, tokens, strict=True)]
        tagged, heads = list(map(tags, tokens)), [[0] * len(words) for words in tokens]
        roles = [["ROOT", *["dep"] * (len(words) - 1)] for words in tokens]
        rest = [None] * len(tokens), ["tagger"] * len(tokens)
        columns = [chunk["text"], tokens, tagged, tagged, heads, roles, verbs, objects, *rest]
        return pa.table(columns, schema=PARSED_SCHEMA)

    (store := Store(WORK / "spill")).add(todos=paths.TODOS)
    texts = store.tables("SELECT description AS text FROM todos UNION SELECT list FROM todos ORDER BY 1")
    write_table(paths.PARSED, map(parsed, texts))


def write_labels(project: Path) -> None:
    """Each completion borrows the commonsense and the frames of one in a finished project."""
    (store := Store(WORK / "spill")).add(completions=paths.COMPLETIONS)
    for path, schema in ((paths.COMMONSENSE, COMMONSENSE_SCHEMA), (paths.FRAMES, FRAMES_SCHEMA)):
        real = read_table(project / path)
        lenders = real["text"].unique()
        store.add(real=real.append_column("lender", pc.index_in(real["text"], lenders)))
        query = """SELECT completion AS text, real.* EXCLUDE (text, lender)
            FROM (SELECT DISTINCT completion FROM completions)
            JOIN real ON lender = (hash(completion) % $count)::INT"""
        write_table(path, store.tables(query, schema, count=len(lenders)))
