import numpy as np
import pytest

from todolite import TodoliteError
from todolite.core.memo import Memo
from todolite.model.pretrained import FrozenEncoder
from todolite.studies.bags_of_words import mean_word_vectors, tfidf
from todolite.studies.vector_cache import cached_encoder


def test_a_cached_encoder_is_loaded_and_asked_only_for_new_to_dos(tmp_path):
    asked = []

    def load():
        asked.append("load")
        return lambda texts, lists: asked.extend(texts) or np.c_[list(map(len, texts)), list(map(len, lists))]

    cached_encoder(load, Memo(tmp_path / "cache"))(["milk", "milk", "tea"], ["aldi", "aldi", "aldi"])
    encode = cached_encoder(load, Memo(tmp_path / "cache"))
    assert encode(["tea", "milk"], ["aldi", "aldi"]).tolist() == [[3, 4], [4, 4]]
    assert asked == ["load", "milk", "tea"]
    assert encode(["tea", "tea"], ["costco", "aldi"]).tolist() == [[3, 6], [3, 4]]
    assert asked[3:] == ["load", "tea"]


@pytest.mark.parametrize(
    "text",
    ["milk 1 0\naldi 0 3\n", "\ufeff3 2\r\nMilk 1 0 \r\naldi\t0\t3\r\n\r\nnew york 5 5"],
    ids=["glove", "word2vec"],
)
def test_word_vectors_are_averaged_over_the_known_words(tmp_path, text):
    (file := tmp_path / "vectors.txt").write_bytes(text.encode())
    assert mean_word_vectors(file)(["oat milk", "new"], ["aldi", "inbox"]).tolist() == [[0.5, 1.5], [0, 0]]


@pytest.mark.parametrize(
    "content", [b"", b"milk\n", b"milk 1 0\ntea 1\n", b"milk 1 x\n", b"1 2\nmilk \xff\x00\x80"]
)
def test_a_file_without_word_vectors_is_refused(tmp_path, content):
    (file := tmp_path / "vectors.txt").write_bytes(content)
    with pytest.raises(TodoliteError, match=r"vectors\.txt.*Name a UTF-8 text file"):
        mean_word_vectors(file)


def test_tfidf_weighs_rare_words_more_and_ignores_unseen_ones():
    milk_on_aldi, unseen = tfidf(["milk", "tea"], ["aldi", "aldi"])(["milk", "jam"], ["aldi", "inbox"])
    assert milk_on_aldi[1] > milk_on_aldi[0] > 0
    assert not unseen.any()


@pytest.mark.parametrize("pooling", ["mean", "first"])
def test_padding_does_not_reach_a_transformers_vector(minilm, pooling, monkeypatch):
    monkeypatch.setattr("todolite.model.hardware.has_native_bf16", lambda _: False)
    encode = FrozenEncoder(minilm, 48).encode
    together = encode(["send the lease back to the landlord", "milk"], ["today", "aldi"], pooling)
    np.testing.assert_allclose(together[1], encode(["milk"], ["aldi"], pooling)[0], atol=1e-4)
