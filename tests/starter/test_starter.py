from todolite import starter
from todolite.corpus.readers import corpus_files, read_todos
from todolite.corpus.tables import read_columns
from todolite.evaluation.measures import held_out_lists
from todolite.labels.completions.templates import Templates
from todolite.labels.facets.vocabulary import actions, facet_values
from todolite.labels.teacher.tuples import read_tuples

CORPUS = [todo for file in corpus_files(starter.TODOS) for todo in read_todos(file)]
FACETS = [todo for file in corpus_files(starter.FACETS) for todo in read_todos(file)]


def test_the_starter_data_are_large_enough():
    assert len({todo.description for todo in CORPUS}) >= 4000
    assert len({todo.list_name for todo in CORPUS}) >= 100
    assert read_tuples([sorted(starter.TUPLES.iterdir())], None)[1]["used"] >= 3000


def test_no_labelled_to_do_is_in_the_corpus():
    labelled = {todo.description for todo in read_todos(starter.LABELLED)}
    assert len(labelled) >= 800
    assert labelled.isdisjoint(todo.description for todo in CORPUS + FACETS)


def test_training_never_sees_the_list_names_kept_for_measuring():
    seen = {todo.list_name for todo in CORPUS + FACETS} | set(Templates({"template", "list_kind"}).by_name)
    seen.update(*(action.lists for action in actions().values()))
    for part in ("validation", "test"):
        assert all(seen.isdisjoint(names) for names in held_out_lists(part).values())


def test_the_facet_examples_use_only_known_values():
    rows = [row for file in corpus_files(starter.FACETS) for row in read_columns(file, list(facet_values()))]
    for facet, values in facet_values().items():
        assert {value for row in rows for value in row[facet].split(";")} == set(values)
