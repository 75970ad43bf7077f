"""A classifier of two sequences: one encoder for all tasks, and a head for each."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding, one_hot
from torch.nn.utils.rnn import pack_padded_sequence

from todolite.model.dan import Pooling
from todolite.model.unigram import UnigramDecoder
from todolite.params import LossWeights, TransferParams
from todolite.studies.transfer.encoding import PADDING, Encoded, Rows

SHARED_WIDTH, TASK_WIDTH, LSTM_WIDTH = 400, 100, 100


class Dan(nn.Module):
    width = SHARED_WIDTH

    def __init__(self, word_width: int, word_dropout: float) -> None:
        super().__init__()
        self.pooling = Pooling(word_dropout)
        self.projection = nn.Linear(4 * word_width, SHARED_WIDTH)

    def forward(self, table: Tensor, sequences: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """The encoding of both sequences, and that of the first."""
        pooled = [self.pooling.look_up(table, ids, ids != PADDING) for ids in sequences]
        return self.projection(torch.cat(pooled, 1)).relu(), pooled[0]


class BiLstm(nn.Module):
    """The poster's baseline: the first sequence's last states start the reading of the second."""

    width = 2 * LSTM_WIDTH

    def __init__(self, word_width: int) -> None:
        super().__init__()
        self.readers = nn.ModuleList(nn.LSTM(word_width, LSTM_WIDTH, bidirectional=True) for _ in range(2))
        for name, weight in self.named_parameters():
            weight.requires_grad_("bias_hh" not in name)  # torch gives each gate a second, idle bias

    def forward(self, table: Tensor, sequences: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        state, encodings = None, []
        for reader, ids in zip(self.readers, sequences, strict=True):
            lengths = ids.count_nonzero(1).clamp(min=1)
            _, state = reader(pack_padded_sequence(embedding(ids, table), lengths, True, False), state)
            encodings.append(state[0].transpose(0, 1).flatten(1))
        return encodings[1], encodings[0]


class PairClassifier(nn.Module):
    def __init__(
        self, data: Encoded, width: int, weights: LossWeights, params: TransferParams, recurrent: bool = False
    ) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(data.first_embeddings(width), freeze=False, sparse=True)
        width = self.words.embedding_dim
        self.encoder = BiLstm(width) if recurrent else Dan(width, params.word_dropout)
        self.heads = nn.ModuleList(
            nn.Sequential(
                nn.Dropout(params.dropout),
                nn.Linear(self.encoder.width, TASK_WIDTH),
                nn.ReLU(),
                nn.Linear(TASK_WIDTH, count),
            )
            for count in data.label_counts
        )
        if weights.beta:
            self.unigram = UnigramDecoder(
                data.reconstructed, 2 * width, data.label_counts, params.label_width
            )
        self._weights = weights

    def forward(self, batches: Sequence[Rows]) -> dict[str, Tensor]:
        """The losses on a batch of each task."""
        losses = {}
        for task, rows in enumerate(batches):
            logits, first = self.classify(rows, task)
            losses[f"labels {task}"] = self._weights.alpha * cross_entropy(logits, rows.labels)
            if self._weights.beta:
                labels = one_hot(rows.labels, logits.shape[1]).float()
                cost = self.unigram(task, labels, first, rows.second, rows.second != PADDING)
                losses[f"words {task}"] = self._weights.beta * cost.mean()
        return losses

    def classify(self, rows: Rows, task: int = 0) -> tuple[Tensor, Tensor]:
        """The logits, and the encoding of the first sequence."""
        # Only the batch's own words are looked up, so only they get a gradient. Padding stays the first.
        used = torch.zeros(len(self.words.weight), dtype=torch.bool)
        used[PADDING] = used[rows.first] = used[rows.second] = True
        places = used.cumsum(0) - 1
        both, first = self.encoder(self.words(used.nonzero()[:, 0]), [places[ids] for ids in rows[:2]])
        return self.heads[task](both), first

    def size(self) -> int:
        """Trainable parameters, word embeddings aside."""
        trainable = sum(each.numel() for each in self.parameters() if each.requires_grad)
        return trainable - self.words.weight.numel()
