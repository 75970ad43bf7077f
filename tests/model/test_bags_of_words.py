import math

import numpy as np
import pytest
import torch
from torch import tensor

from todolite import TodoliteError
from todolite.encoder.tokens import DESCRIPTION, LIST
from todolite.model.dan import DanEncoder, Pooling
from todolite.model.unigram import UnigramDecoder
from todolite.model.word_vectors import read_word_vectors
from todolite.params import TrainParams


def test_pooling_is_the_mean_and_the_maximum_of_the_words_alone():
    vectors = tensor([[[1.0, -4.0], [3.0, -2.0], [9.0, 9.0]]] * 2)
    is_word = tensor([[True, True, False], [False] * 3])
    assert Pooling(0.5).eval()(vectors, is_word).tolist() == [[2, -3, 3, -2], [0, 0, 0, 0]]
    looked_up = Pooling(0.5).eval().look_up(vectors[0], tensor([[0, 1, 2]] * 2), is_word)
    assert looked_up.tolist() == [[2, -3, 3, -2], [0, 0, 0, 0]]


def test_word_dropout_drops_whole_words_but_never_all():
    torch.manual_seed(0)
    pooled = Pooling(0.5)(torch.eye(2).expand(200, 2, 2), torch.ones(200, 2, dtype=torch.bool))
    assert {tuple(row) for row in pooled[:, :2].tolist()} == {(1, 0), (0, 1), (0.5, 0.5)}


def test_a_dan_ignores_word_order_but_not_which_words_are_the_lists():
    torch.manual_seed(0)
    encoder = DanEncoder(torch.randn(3, 4), {}, TrainParams()).eval()
    ids, types = tensor([[0, 1, 2], [1, 0, 2], [0, 2, 1]]), tensor([[DESCRIPTION, DESCRIPTION, LIST]] * 3)
    first, reordered, moved = encoder(ids, torch.ones_like(ids), types)[0]
    assert torch.allclose(first, reordered, atol=1e-6)
    assert not torch.allclose(first, moved, atol=1e-2)


@torch.no_grad()
def test_reconstruction_costs_the_log_probability_of_each_word_that_it_can_write():
    decoder = UnigramDecoder(tensor([False, True, False, True]), 1, [2, 3], label_width=1)
    decoder.words.weight.copy_(tensor([[0.0, 1.0, 1.0, 1.0], [0.0] * 4]))
    decoder.words.bias.zero_()
    decoder.labels[1].weight.copy_(tensor([[0.0, 0.0, 2.0]]))
    second, is_word = tensor([[1, 1, 3, 2, 3]]), tensor([[True] * 4 + [False]])
    cost = decoder(1, tensor([[0.0, 0.0, 1.0]]), tensor([[-0.5]]), second, is_word)
    chance = 1 / (1 + math.exp(-(1 + 2 - 0.5)))  # from the task, the label and the first sequence
    assert cost.item() == pytest.approx(-2 * math.log(chance) - math.log(1 - chance))


def test_word2vecs_binary_format_is_read_whole_or_refused(tmp_path):
    rows = {"Milk": [1, 0], "thé": [0, 3], "milk": [7, 7]}
    data = b"3 2\n" + b"\n".join(
        word.encode() + b" " + np.array(row, "<f4").tobytes() for word, row in rows.items()
    )
    (file := tmp_path / "vectors.bin").write_bytes(data)
    assert {word: row.tolist() for word, row in read_word_vectors(file).items()} == {
        "milk": [1, 0],
        "thé": [0, 3],
    }
    file.write_bytes(data[:-3])
    with pytest.raises(TodoliteError, match="not a whole word2vec file"):
        read_word_vectors(file)
