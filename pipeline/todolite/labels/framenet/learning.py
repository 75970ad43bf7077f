"""Train the frame identifier."""

import math
from collections.abc import Sequence

import torch
from threadpoolctl import threadpool_limits
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, normalize

from todolite.labels.framenet.identifier import FrameIdentifier, Senses, Target, context_vectors
from todolite.labels.framenet.lexicon import Lexicon
from todolite.model.pretrained import FrozenEncoder
from todolite.params import FrameModelParams
from todolite.training.loop import Trainer, train

WIDTH, BATCH_SIZE, LEARNING_RATE, DROPOUT = 256, 128, 0.002, 0.3


class _Scorer(nn.Module):
    def __init__(self, inputs: int, definitions: Tensor) -> None:
        super().__init__()
        self.context = nn.Linear(inputs, WIDTH, bias=False)
        # A frame with no annotated example is still known by its definition.
        self.definitions = definitions
        self.from_definition = nn.Linear(definitions.shape[1], WIDTH, bias=False)
        self.learned = nn.Parameter(torch.zeros(len(definitions), WIDTH))
        self.prior_weights = nn.Parameter(torch.tensor([1.0, 0.2]))

    def frames(self) -> Tensor:
        return self.from_definition(self.definitions) + self.learned / 4

    def prior(self, in_running_text: Tensor, examples: Tensor) -> Tensor:
        weights = self.prior_weights
        return weights[0] * (in_running_text + 0.3).log() + weights[1] * examples.log1p()


def train_identifier(
    lexicon: Lexicon,
    running_text: Sequence[Target],
    exemplars: Sequence[Target],
    encoder: FrozenEncoder,
    params: FrameModelParams,
) -> FrameIdentifier:
    torch.manual_seed(params.seed)
    senses = Senses(lexicon)
    ambiguous = {(word, frame) for word, frame in senses.ids if len(lexicon.senses[word]) > 1}
    targets = [each for each in (*running_text, *exemplars) if (each.word, each.frame) in ambiguous]
    in_running_text = sum((each.word, each.frame) in ambiguous for each in running_text)
    gold = torch.tensor([senses.ids[each.word, each.frame] for each in targets])
    candidates = senses.candidates(targets)
    is_gold = (candidates == gold.unsqueeze(1)).long()
    counts = gold[:in_running_text].bincount(minlength=len(senses.all)).float()
    examples = torch.tensor([sense.examples for _, sense in senses.all]).float()
    # Exemplars were picked sense by sense, so they say nothing about how common a sense is.
    has_prior = (torch.arange(len(targets)) < in_running_text).unsqueeze(1)

    contexts = context_vectors(targets, encoder)
    mean, spread = contexts.mean(0), contexts.std(0)
    contexts = (contexts - mean) / spread
    texts = [f"{frame.replace('_', ' ')}: {text[:200]}" for frame, text in lexicon.definitions.items()]
    scorer = _Scorer(contexts.shape[1], normalize(torch.from_numpy(encoder.embed(texts, "reading frames"))))

    def losses(scorer: _Scorer, rows: Tensor) -> dict[str, Tensor]:
        options = candidates[rows]
        match = scorer.context(dropout(contexts[rows], DROPOUT)) @ scorer.frames().T
        # A target is left out of its own counts, or the prior would give the answer away.
        prior = scorer.prior((counts[options] - is_gold[rows]).clamp(min=0), examples[options])
        scores = match.gather(1, senses.frames[options]) + prior * has_prior[rows]
        return {"frames": cross_entropy(scores.masked_fill(options < 0, -math.inf), is_gold[rows].argmax(1))}

    trainer = Trainer(
        section="frame_model",
        model=scorer,
        batches=lambda _: torch.randperm(len(targets)).split(BATCH_SIZE),
        batch_count=math.ceil(len(targets) / BATCH_SIZE),
        epochs=params.epochs,
        optimizer=torch.optim.AdamW(scorer.parameters(), LEARNING_RATE, weight_decay=0.1, fused=True),
        make_schedule=lambda optimizer, steps: torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps),
        losses=losses,
        precision="auto",
        clip_norm=None,
    )
    with threadpool_limits(1):  # or the weights would depend on the number of cores
        train(trainer)
    weights = {
        "mean": mean,
        "projection": scorer.context.weight / spread,
        "frames": scorer.frames(),
        "priors": scorer.prior(counts, examples),
        "frequencies": counts + examples / (1 + examples.max()),  # exemplars only break ties
    }
    return FrameIdentifier(lexicon, {name: tensor.detach() for name, tensor in weights.items()}, encoder)
