"""Predict each facet of a to-do: its action, setting, place and time, and the user's own."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from todolite.core.errors import TodoliteError
from todolite.core.facets.vocabulary import facet_names, facet_values, own_facets
from todolite.model.heads import head_name
from todolite.model.multitask import Encoded, MultiTask
from todolite.params import TaskWeights
from todolite.training.own_facets import refit_head
from todolite.training.tasks.task import Block, Collate, Setup, Task, scaled

_VALUES = "max(COLUMNS(* EXCLUDE (description, list, source, topic, held_out)))"


class Facets(Task):
    """Its heads are part of the encoder, whose vector holds their probabilities."""

    # A to-do has a row for each source. A facet's values are in one of them, after any that were corrected.
    columns = f"""
        SELECT description, list, max(topic) FILTER (len(action) > 0) AS topic,
            list_concat({_VALUES} FILTER (source = 'correction'), {_VALUES} FILTER (source != 'correction')),
            bool_or(source != 'verb') AS is_example
        FROM facets WHERE NOT held_out GROUP BY description, list
    """

    def __init__(self, name: str, artifact: Path, setup: Setup) -> None:
        super().__init__(name, artifact, setup)
        distinct = setup.mixture.distinct
        self.facets = {facet: values for facet, values in facet_values().items() if any(distinct(facet))}
        for facet in own_facets(facet_names(pq.read_schema(artifact).names)):
            self.facets[facet] = sorted(set().union(*distinct(facet)))
            if len(self.facets[facet]) < 2:
                raise TodoliteError(
                    f"The facet {facet} has fewer than two values left to train on, after the hold-outs and "
                    "the corrections. Label more rows in `facets.tables`, or lower `evaluate.hold_out`."
                )

    @staticmethod
    def examples(weights: TaskWeights) -> str:
        return "FROM facets_columns WHERE is_example"

    def collate(self, block: Block) -> Collate | None:
        shares = facet_shares(block, self.facets)
        return (lambda rows: {facet: each[rows] for facet, each in shares.items()}) if shares else None

    def loss(self, model: MultiTask, todos: Encoded, labels: Mapping[str, Tensor]) -> Tensor:
        """Cross-entropy against soft labels, which costs nothing where they are all 0."""
        losses = []
        for facet, shares in labels.items():
            logits = model.encoder.facets[head_name(facet)](todos.intent)
            losses.append(scaled(cross_entropy(logits, shares, reduction="none"), logits.shape[1]))
        return todos.mean(torch.stack(losses).sum(0))

    def finish(self, model: MultiTask) -> None:
        for facet in own_facets(self.facets):
            is_labelled = pc.list_value_length(pc.field(facet)) > 0
            tables = self.setup.mixture.read("description", "list", facet)
            rows = (row for table in tables for row in table.filter(is_labelled).to_pylist())
            refit_head(model.encoder, facet, rows, self.setup.tokenizer)


def facet_shares(block: Block, facets: Mapping[str, Sequence[str]]) -> dict[str, Tensor]:
    """A to-do's values share 1 among them, in the ratio 1 : 1/2 : 1/3. An unknown facet is all 0."""
    marks = {facet: block.marks(facet, values, np.float32) for facet, values in facets.items()}
    return {facet: torch.tensor(each / each.sum(1, keepdims=True).clip(1)) for facet, each in marks.items()}
