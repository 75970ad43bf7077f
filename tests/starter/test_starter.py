from todolite import starter
from todolite.corpus.readers import corpus_files, read_todos
from todolite.labels.teacher.tuples import read_tuples

CORPUS = [todo for file in corpus_files(starter.TODOS) for todo in read_todos(file)]


def test_the_starter_data_are_large_enough():
    assert len({todo.description for todo in CORPUS}) >= 4000
    assert len({todo.list_name for todo in CORPUS}) >= 100
    assert read_tuples([sorted(starter.TUPLES.iterdir())], None)[1]["used"] >= 3000


def test_no_labelled_to_do_is_in_the_corpus():
    labelled = {todo.description for todo in read_todos(starter.LABELLED)}
    assert len(labelled) >= 800
    assert labelled.isdisjoint(todo.description for todo in CORPUS)
