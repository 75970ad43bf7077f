from todolite.core.facets.vocabulary import actions, facet_values
from todolite.corpus.ingest import as_ingested, rejection_reason
from todolite.evaluation.measures import held_out_lists
from todolite.evaluation.owners import table_owners
from todolite.labels.completions.templates import Templates
from todolite.labels.teacher.tuples import read_tuples
from todolite.params import IngestParams
from todolite.readers.registry import read_todos
from todolite.readers.tables.formats import read_columns
from todolite.starter.facets import FACET_FILES
from todolite.starter.labelled import LABELLED
from todolite.starter.lists import LIST_FILES
from todolite.starter.todos import TODO_FILES
from todolite.starter.tuples import TUPLE_FILES

CORPUS = [todo for file in TODO_FILES for todo in read_todos(file)]
FACETS = [todo for file in FACET_FILES for todo in read_todos(file)]
LISTS = [todo for file in LIST_FILES for todo in read_todos(file)]


def test_the_starter_data_are_large_enough():
    assert len({todo.description for todo in CORPUS}) >= 4000
    assert len({todo.list_name for todo in CORPUS}) >= 100
    assert read_tuples([TUPLE_FILES], None)[1]["used"] >= 3000


def test_no_labelled_to_do_is_in_the_corpus():
    labelled = {todo.description for todo in read_todos(LABELLED)}
    assert len(labelled) >= 800
    assert labelled.isdisjoint(todo.description for todo in CORPUS + FACETS + LISTS)


def test_training_never_sees_the_list_names_kept_for_measuring():
    seen = {todo.list_name for todo in CORPUS + FACETS + LISTS} | set(
        Templates({"template", "list_kind"}).by_name
    )
    seen.update(*(action.lists for action in actions().values()))
    for part in ("validation", "test"):
        assert all(seen.isdisjoint(names) for names in held_out_lists(part).values())


def test_the_lists_are_written_as_ingest_would_leave_them():
    """They skip it, and their text is compared with what is held out."""
    rows = [row for file in LIST_FILES for row in read_columns(file, ["description", "list", "user"])]
    assert len({tuple(row.values()) for row in rows}) == len(rows) >= 10_000
    for row in rows:
        todo = row["description"], row["list"]
        assert row["user"] and as_ingested(*todo) == todo
        assert not rejection_reason(*todo, IngestParams().max_words), todo


def test_the_starter_has_owners_to_learn_from_and_to_evaluate_on():
    for file in (*LIST_FILES, TODO_FILES[0].with_name("owners.tsv")):
        assert len(table_owners(file)) >= 10, file


def test_the_facet_examples_use_only_known_values():
    rows = [row for file in FACET_FILES for row in read_columns(file, list(facet_values()))]
    for facet, values in facet_values().items():
        assert {value for row in rows for value in row[facet].split(";")} == set(values)
