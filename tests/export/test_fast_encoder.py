import json
import shutil
from itertools import product

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from torch.nn.functional import normalize

from todolite import Encoder, TodoliteError, Todos
from todolite.encoder.folder import read_config, read_tokenizer
from todolite.encoder.tokens import TodoTokenizer
from todolite.export.fast.distil import runtime_weights
from todolite.export.fast.vocabulary import train_vocabulary
from todolite.model.student import Student
from todolite.params import DistilParams
from todolite.readers.registry import read_todos
from todolite.starter.labelled import LABELLED

TODOS = [(todo.description, todo.list_name) for todo in read_todos(LABELLED)][::10]
TEXTS = [*(todo[0] for todo in TODOS), *["zorblax", "молоко"] * 9]


@pytest.fixture(scope="module")
def fast(smoke):
    return Encoder.load(smoke / "models/fast")


@pytest.fixture(scope="module")
def english(minilm):
    return TodoTokenizer.load(minilm / "tokenizer.json", 48, 0)


@pytest.fixture(scope="module")
def vocabulary(english):
    return train_vocabulary(TEXTS, ["kohlrabi"], english, 2000)


def test_the_vocabulary_holds_the_corpus_and_english_and_spells_the_rest(vocabulary):
    assert vocabulary.get_vocab_size() == 2000
    assert vocabulary.encode("Zorblax, with mom").tokens == ["zorblax", ",", "with", "mom"]
    assert vocabulary.decode(vocabulary.encode("quendles jalapeño").ids) == "quendles jalapeno"
    assert vocabulary.encode("молоко").tokens == ["[UNK]"]  # which its English teacher cannot read


def test_the_same_texts_give_the_same_vocabulary(english, vocabulary):
    assert train_vocabulary(TEXTS, ["kohlrabi"], english, 2000).to_str() == vocabulary.to_str()


def test_a_multilingual_teachers_languages_are_kept(english):
    words = ["?", *("".join(each) for each in product("млкдтвр", "оаеий", "нсзбпг", "уыя")), "นม", "ไข่"]
    teacher = Tokenizer(WordLevel({word: at for at, word in enumerate(words)}, "?"))
    own = TodoTokenizer(train_vocabulary(TEXTS, [], TodoTokenizer(teacher, 48, 0), 2000), 48, 0)
    assert own.is_multilingual
    assert [own.text(ids) for ids in own.targets(["мону", "ไข่", "milk"])] == ["мону", "ไข่", "milk"]


@pytest.mark.parametrize("facets", [{}, {"action": list("abc"), "place": list("de")}])
@torch.no_grad()
def test_numpy_gives_the_torch_models_vectors(vocabulary, tmp_path, facets):
    torch.manual_seed(0)
    student = Student(torch.randn(2000, 8), facets, DistilParams(width=16))
    student.out.reset_parameters()
    config = {"format_version": 3, "kind": "fast", "dimension": 8 + 5 * bool(facets), "facets": facets}
    config |= {"precision": "fp32", "fingerprint": "any"}
    (tmp_path / "config.json").write_text(json.dumps(config | {"max_tokens": 48, "pad_id": 0}))
    vocabulary.save(str(tmp_path / "tokenizer.json"))
    tokenizer, columns = (
        read_tokenizer(tmp_path, read_config(tmp_path)),
        list(zip(*TODOS, ("", "x"), strict=True)),
    )
    intent, _ = student(*map(torch.from_numpy, tokenizer.pad(tokenizer.encode(*columns))))
    roots = [0.3 * head(intent).softmax(1).sqrt() for head in student.facets.values()]
    expected = normalize(torch.cat([normalize(intent), *roots], 1)).numpy()
    np.savez_compressed(tmp_path / "weights.npz", **runtime_weights(student, expected, step=0.025))
    np.testing.assert_allclose(Encoder.load(tmp_path).encode(*columns), expected, atol=0.03)


def test_it_is_small_and_needs_only_numpy_and_the_tokenizer(smoke):
    assert sum(file.stat().st_size for file in (smoke / "models/fast").iterdir()) < 6e6
    program = "import sys, todolite; todolite.Encoder.load('models/fast').encode(['a']); print(*sys.modules)"
    loaded = smoke.run("python", "-c", program).split()
    assert {"torch", "onnxruntime", "pyarrow", "scipy", "pydantic", "tqdm"}.isdisjoint(loaded)


def test_its_vectors_are_near_the_full_encoders(smoke, fast):
    columns = list(zip(*TODOS, strict=True))
    own, full = fast.encode(*columns), Encoder.load(smoke / "models/encoder").encode(*columns)
    cosines = (own - own.mean(0)) @ (full - full.mean(0)).T
    assert np.mean(cosines.argmax(1) == np.arange(len(TODOS))) > 0.6


def test_it_reads_lists_and_unseen_words_and_any_text(fast):
    todos = ["milk", "milk", "zorblaxes", "zorblax", "quendle", "", "🥛", "[SEP] " * 500]
    vectors = fast.encode(todos, ["costco", *[None] * 7])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(vectors[1:2], fast.encode([" MILK"]), atol=1e-5)
    assert not np.allclose(vectors[0], vectors[1], atol=1e-3)
    assert vectors[2] @ vectors[3] > vectors[2] @ vectors[4]
    assert fast.encode([]).shape == (0, fast.dimension)


def test_every_command_takes_it(smoke):
    todos = Todos(["milk", "Milk!", "call mom"], ["shop", None, "calls"], model=smoke / "models/fast")
    assert todos.search("mom")["description"][0].as_py() == "call mom"
    assert todos.duplicates()["other_description"].to_pylist() == ["Milk!"]
    assert todos.suggest("milk", min_confidence=0).to_pylist()[0]["suggested_list"] == "shop"
    assert len(todos.group()) == len(todos.predict("intent")) == 3


def test_a_pickle_or_a_cut_file_is_refused(smoke, tmp_path):
    folder = shutil.copytree(smoke / "models/fast", tmp_path / "fast")
    (folder / "weights.npz").write_bytes((folder / "weights.npz").read_bytes()[:-100])
    with pytest.raises(TodoliteError, match="damaged"):
        Encoder.load(folder)
    (folder / "checksums.json").unlink()
    np.savez(folder / "weights.npz", words=np.array([{}], object))
    with pytest.raises(TodoliteError, match="allow_pickle"):
        Encoder.load(folder)
