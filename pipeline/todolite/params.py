"""The types, limits and defaults of params.yaml, which explains each setting."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MPNET = "sentence-transformers/all-mpnet-base-v2"
BERT = "google-bert/bert-base-uncased"

Changes = dict[Literal["encoder", "train", "export"], dict[str, Any]]
Share = Annotated[float, Field(ge=0, lt=1)]
Name = Annotated[str, Field(min_length=1)]
Precision = Literal["auto", "fp32", "bf16"]
TransferMetric = Literal["accuracy", "macro_f1", "favour_against_f1", "topic_recall", "topic_mae"]
LlmLabel = Literal["completion", "need", "intent", "facets"]
CompletionSource = Literal[
    "superstring",
    "template",
    "list_kind",
    "list_verb",
    "action_noun",
    "fault",
    "request",
    "head_noun",
    "wordnet",
    "neighbours",
    "list_default",
]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


class DataParams(Section):
    folder: Name | None = None


class LanguageParams(Section):
    multilingual: bool = False


class SpacyParams(Section):
    model: Name = "en_core_web_lg"


class EncoderParams(Section):
    base: Name = MINILM
    max_tokens: int = Field(default=48, ge=8, le=512)


class IngestParams(Section):
    files: list[Name] = []
    datasets: list[Literal["starter", "ms-latte", "complex-tasks"]] = ["starter"]
    hold_out: list[Literal["ms-latte", "landes"]] = []
    description_column: Name | None = None
    list_column: Name | None = None
    user_column: Name | None = None
    max_words: PositiveInt = 20
    min_users: PositiveInt = 1
    min_count: PositiveInt = 1
    sample: PositiveInt | None = None

    @property
    def columns(self) -> tuple[str | None, str | None, str | None]:
        return self.description_column, self.list_column, self.user_column

    @property
    def is_private(self) -> bool:
        return self.min_users > 1 or self.min_count > 1

    @model_validator(mode="after")
    def _has_corpus(self) -> Self:
        if not self.files and not self.datasets:
            raise ValueError("there is no corpus: name your to-dos under `files`")
        return self


class NgramParams(Section):
    nltk_corpora: list[Literal["brown", "masc_tagged", "reuters", "webtext"]] = ["masc_tagged", "webtext"]
    text_files: list[Name] = []
    complex_tasks: bool = False
    depcc_files: NonNegativeInt = 0
    depcc_url: str = Field(
        default="http://ltdata1.informatik.uni-hamburg.de/depcc/corpus/parsed/part-m-{index:05d}.gz",
        pattern=r"^[^{}]*(\{index(:0?\d*d)?\}[^{}]*)?$",
    )
    max_sentences: PositiveInt | None = None
    min_count: PositiveInt = 2
    shards: PositiveInt = 2

    @model_validator(mode="after")
    def _has_text(self) -> Self:
        if not (self.nltk_corpora or self.text_files or self.complex_tasks or self.depcc_files):
            raise ValueError("there is no text to count: set `nltk_corpora`, `text_files` or `depcc_files`")
        return self


class ParseParams(Section):
    ngram_correction: bool = True
    tagger_trust: NonNegativeFloat = 4.0
    imperatives: bool = True
    verbs: list[Name] = []


class CorrectionParams(Section):
    files: list[Name] = []


_ENDPOINT = r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?(/[^\s?#]*)?"


class LlmParams(Section):
    endpoint: Name | None = None
    model: Name | None = None
    labels: list[LlmLabel] = Field(default=list(get_args(LlmLabel)), min_length=1)
    max_requests: PositiveInt = 1000
    retries: int = Field(default=3, ge=0, le=10)
    timeout: PositiveFloat = 120.0
    concurrency: int = Field(default=4, ge=1, le=256)
    max_tokens: PositiveInt = 200
    extra_body: dict[str, Any] = {}
    round: PositiveInt = 1
    confidence: float = Field(default=0.7, gt=0, le=1)

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        # An address is stored in stamps and logs, so it cannot hold a secret, and a bad one is not quoted.
        if self.endpoint and not re.fullmatch(_ENDPOINT, self.endpoint):
            raise ValueError(
                "write an `endpoint` such as http://localhost:8080/v1, with no password or query. "
                "A key goes in OPENAI_API_KEY"
            )
        if self.endpoint and not self.model:
            raise ValueError("name the endpoint's `model`")
        return self


class CompletionParams(Section):
    sources: list[CompletionSource] = list(get_args(CompletionSource))
    templates: list[Name] = []
    max_superstrings: NonNegativeInt = 5
    require_verb: bool = True
    neighbour_encoder: Name = MINILM
    min_neighbour_confidence: Share = 0.4


class TeacherParams(Section):
    checkpoint: Name | None = None
    base: Name = "google/flan-t5-small"
    files: list[Name] = []
    datasets: list[Literal["starter", "atomic"]] = ["starter"]
    max_tuples: PositiveInt | None = None
    decoder_layers: PositiveInt | None = 2
    epochs: PositiveInt = 2
    batch_size: PositiveInt = 96
    learning_rate: PositiveFloat = 0.003
    precision: Precision = "auto"
    seed: NonNegativeInt = 0

    @model_validator(mode="after")
    def _has_teacher(self) -> Self:
        if not (self.checkpoint or self.files or self.datasets):
            raise ValueError("there is no teacher: set `checkpoint`, or tuples under `files` or `datasets`")
        return self


class CommonsenseParams(Section):
    as_events: bool = True
    beams: PositiveInt = 3
    top: PositiveInt = 3
    max_tokens: PositiveInt = 16
    length_penalty: NonNegativeFloat = 0.0
    filters: list[Literal["none", "echo", "unsure", "rewording"]] = ["none", "echo", "unsure", "rewording"]
    min_probability: Share = 0.04
    # It makes up for the answers that `unsure` drops, and the paper's method has neither.
    task_kinds: bool = Field(default_factory=lambda earlier: "unsure" in earlier.get("filters", ()))
    wider_beams: NonNegativeInt = 8
    shards: PositiveInt = 2

    @model_validator(mode="after")
    def _top_fits_beam(self) -> Self:
        if self.top > self.beams:
            raise ValueError("`top` cannot exceed `beams`")
        return self


class FrameModelParams(Section):
    encoder: Name = MINILM
    max_documents: PositiveInt | None = None
    exemplars: NonNegativeInt = 4
    epochs: PositiveInt = 8
    seed: NonNegativeInt = 0


class FrameParams(Section):
    back_off: list[Literal["verb_table", "event_sense", "wordnet"]] = ["verb_table", "event_sense", "wordnet"]


class LabelledTable(Section):
    file: Name
    labels: list[Name] = Field(min_length=1)


class FacetParams(Section):
    sources: list[Literal["starter", "verb"]] = ["starter", "verb"]
    max_examples: PositiveInt | None = None
    tables: list[LabelledTable] = []
    hold_out: Share = 0.2

    @property
    def files(self) -> list[str]:
        return [table.file for table in self.tables]


class ListParams(Section):
    sources: list[Literal["corpus", "starter"]] = ["corpus", "starter"]
    max_starter: PositiveInt | None = None


class WeightedModel(Section):
    model: Name
    weight: PositiveFloat = 1.0


class TopicTeacherParams(Section):
    models: list[WeightedModel] = [WeightedModel(model=MPNET), WeightedModel(model=MINILM, weight=0.7)]
    max_texts: PositiveInt | None = None


class TopicParams(Section):
    max_texts: NonNegativeInt = 100_000


class DatasetParams(Section):
    balance: Literal["weight", "sample"] = "weight"
    max_examples: PositiveInt = 2_000_000
    validation_share: float = Field(default=0.05, gt=0, lt=1)
    max_validation: PositiveInt = 3459
    seed: NonNegativeInt = 0


def without_unasked_matching(weights: Any) -> Any:
    """Whoever weighs a decoder does not get the other loss for its labels, unless they name it too."""
    if not isinstance(weights, dict):
        return weights
    return {f"{task}_match": 0.0 for task in ("need", "intent") if task in weights} | weights


class TaskWeights(Section):
    completion: NonNegativeFloat = 1.0
    need: NonNegativeFloat = 0.0
    intent: NonNegativeFloat = 0.0
    elements: NonNegativeFloat = 1.0
    facets: NonNegativeFloat = 2.0
    anchor: NonNegativeFloat = 0.0
    unigram: NonNegativeFloat = 0.0
    topic: NonNegativeFloat = 12.0
    lists: NonNegativeFloat = 1.0
    need_match: NonNegativeFloat = 1.0
    intent_match: NonNegativeFloat = 1.0

    @model_validator(mode="after")
    def _has_task(self) -> Self:
        if not any(self.model_dump().values()):
            raise ValueError("every task is switched off: give one a weight above 0")
        return self


class TrainParams(Section):
    architecture: Literal["transformer", "dan"] = "transformer"
    dan_width: PositiveInt = 512
    word_dropout: Share = 0.1
    heads: PositiveInt = 12
    type_embeddings: Literal["extractor", "input", "none"] = "extractor"
    dropout: Share = 0.1
    encoder_dropout: bool = False
    label_smoothing: Share = 0.1
    task_weights: Annotated[TaskWeights, BeforeValidator(without_unasked_matching)] = TaskWeights()
    use_confidence: bool = True
    verb_to_list: Share = 0.3
    list_dropout: Share = 0.5
    read_inbox: bool = False
    special_tokens: Literal["all", "fewest"] = "fewest"
    layers: PositiveInt | None = None
    epochs: PositiveInt = 1
    frozen_epochs: NonNegativeInt = 0
    freeze_embeddings: bool = True
    batch_size: PositiveInt = 128
    accumulate: PositiveInt = 1
    encoder_learning_rate: PositiveFloat = 0.0002
    head_learning_rate: PositiveFloat = 0.002
    frozen_learning_rate: PositiveFloat | None = None
    weight_decay: NonNegativeFloat = 0.01
    warmup: Share = 0.02
    clip_norm: PositiveFloat = 1.0
    patience: PositiveInt = 3
    list_epochs: PositiveInt = 6
    list_learning_rate: PositiveFloat = 1.5e-4
    max_list_batches: PositiveInt = 2000
    checkpoint_steps: PositiveInt = 100
    precision: Precision = "auto"
    seed: NonNegativeInt = 0


class ExportParams(Section):
    precision: Literal["int8", "fp32"] = "int8"
    intent: NonNegativeFloat = 0.2
    topic: NonNegativeFloat = 1.0
    action: NonNegativeFloat = 0.2
    setting: NonNegativeFloat = 0.1
    place: NonNegativeFloat = 0.3
    time: NonNegativeFloat = 0.15
    own_facets: NonNegativeFloat = 0.2

    @model_validator(mode="after")
    def _has_meaning(self) -> Self:
        if not self.intent and not self.topic:
            raise ValueError("give `intent` or `topic` a weight above 0")
        return self


class DistilParams(Section):
    start: Literal["embeddings", "tokens"] = "tokens"
    vocabulary: int = Field(default=30_000, ge=1000)
    examples: int = Field(default=40_000, ge=100)
    width: PositiveInt = 256
    epochs: PositiveInt = 3
    batch_size: PositiveInt = 512
    learning_rate: PositiveFloat = 0.002
    word_learning_rate: PositiveFloat = 0.005
    precision: Precision = "auto"
    seed: NonNegativeInt = 0


class ProbeParams(Section):
    datasets: list[Literal["starter", "ms-latte", "landes"]] = ["starter"]
    tables: list[LabelledTable] = []
    protocol: Literal["quick", "paper"] = "quick"
    splits: PositiveInt = 5
    pairs: int = Field(default=1000, ge=100)
    seed: NonNegativeInt = 0

    @property
    def files(self) -> list[str]:
        return [table.file for table in self.tables]

    @model_validator(mode="after")
    def _has_labels(self) -> Self:
        if not self.datasets and not self.tables:
            raise ValueError("there is nothing to probe: set `datasets` or `tables`")
        return self


class AuditParams(Section):
    measures: list[Literal["verbs", "completions", "teacher", "frames", "lists"]] = []


class Baseline(Section):
    name: Name
    model: Name
    pooling: Literal["mean", "first"] = "mean"
    adapt_epochs: NonNegativeInt = 0


def _check_names(models: list[Baseline], taken: list[str]) -> None:
    if len({*taken, *(each.name for each in models)}) < len(taken) + len(models):
        raise ValueError(f"give each model a name of its own, and none of {', '.join(taken)}")


RIVALS = [Baseline(name="all-MiniLM-L6-v2", model=MINILM), Baseline(name="all-mpnet-base-v2", model=MPNET)]


class BaselineParams(Section):
    models: list[Baseline] = [
        *RIVALS,
        Baseline(name="BERT [CLS]", model=BERT, pooling="first"),
        Baseline(name="BERT, adapted", model=BERT, pooling="first", adapt_epochs=1),
        Baseline(name="RoBERTa", model="FacebookAI/roberta-base"),
        Baseline(name="GPT-2", model="openai-community/gpt2"),
    ]
    word_vectors: Name | None = None

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        _check_names(self.models, ["todolite", "todolite fast", "word vectors", "TF-IDF", "majority"])
        return self


class EvaluateParams(Section):
    hold_out: Share = 0.2
    max_held_out: PositiveInt = 2000
    tables: list[Name] = []
    models: list[Baseline] = []
    seed: NonNegativeInt = 0

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        _check_names(self.models, ["todolite", "before lists", "fast", "base", "TF-IDF"])
        return self


class CommandParams(Section):
    models: list[Baseline] = RIVALS
    part: Literal["validation", "test"] = "test"
    tables: list[Name] = []


class Variant(Section):
    """The sections that decide what an encoder becomes."""

    encoder: EncoderParams
    train: TrainParams
    export: ExportParams


class VariantParams(Section):
    shared: Changes = {}
    variants: dict[Name, Changes] = Field(default={"as it is": {}}, min_length=1)


class FineTuningParams(Section):
    splits: PositiveInt = 3
    epochs: PositiveInt = 5


class TransferTask(Section):
    metric: TransferMetric = "accuracy"
    auxiliary: list[Name] = []


class TransferModel(Section):
    multi_task: bool = False
    unigram: bool = False
    pretrained: bool = False
    width: PositiveInt = 100


class LossWeights(Section):
    alpha: PositiveFloat = 1.0
    beta: NonNegativeFloat = 1.0


class TransferParams(Section):
    folder: Name | None = None
    word_vectors: Name | None = None
    tasks: dict[Name, TransferTask] = Field(
        min_length=1,
        default={
            "multinli": TransferTask(auxiliary=["topic5"]),
            "absa_l": TransferTask(auxiliary=["topic5"]),
            "absa_r": TransferTask(auxiliary=["topic5", "absa_l", "target"]),
            "target": TransferTask(metric="macro_f1", auxiliary=["fnc1", "multinli", "topic5"]),
            "stance": TransferTask(metric="favour_against_f1", auxiliary=["fnc1", "multinli", "target"]),
            "topic2": TransferTask(metric="topic_recall", auxiliary=["fnc1", "multinli", "target"]),
            "topic5": TransferTask(metric="topic_mae", auxiliary=["fnc1", "multinli", "absa_l", "target"]),
        },
    )
    models: dict[Name, TransferModel] = Field(
        min_length=1,
        default={
            "STL DAN": TransferModel(),
            "GSTL DAN": TransferModel(unigram=True),
            "MTL DAN": TransferModel(multi_task=True),
            "MTL DAN + GloVe": TransferModel(multi_task=True, pretrained=True, width=50),
            "GMTL DAN": TransferModel(multi_task=True, unigram=True),
            "GMTL DAN + GloVe": TransferModel(multi_task=True, unigram=True, pretrained=True, width=50),
            "MTL DAN, 50d": TransferModel(multi_task=True, width=50),
            "GMTL DAN, 50d": TransferModel(multi_task=True, unigram=True, width=50),
        },
    )
    timed: list[Name] = ["multinli", "topic5"]
    seeds: PositiveInt = 3
    loss_weights: list[LossWeights] = Field(
        default=[LossWeights(), LossWeights(beta=0.1), LossWeights(beta=0.01)], min_length=1
    )
    label_width: PositiveInt = 64
    unigram_words: PositiveInt = 1000
    max_tokens: PositiveInt = 100
    word_dropout: Share = 0.3
    dropout: Share = 0.0
    learning_rate: PositiveFloat = 0.001
    batch_size: PositiveInt = 128
    epochs: PositiveInt = 30
    patience: PositiveInt = 3
    precision: Precision = "auto"


class Params(Section):
    device: Literal["auto", "cpu", "cuda"] = "auto"
    data: DataParams = DataParams()
    languages: LanguageParams = LanguageParams()
    spacy: SpacyParams = SpacyParams()
    encoder: EncoderParams = EncoderParams()
    ingest: IngestParams = IngestParams()
    ngrams: NgramParams = NgramParams()
    parse: ParseParams = ParseParams()
    corrections: CorrectionParams = CorrectionParams()
    llm: LlmParams = LlmParams()
    completions: CompletionParams = CompletionParams()
    teacher: TeacherParams = TeacherParams()
    commonsense: CommonsenseParams = CommonsenseParams()
    frame_model: FrameModelParams = FrameModelParams()
    frames: FrameParams = FrameParams()
    facets: FacetParams = FacetParams()
    lists: ListParams = ListParams()
    topic_teacher: TopicTeacherParams = TopicTeacherParams()
    topics: TopicParams = TopicParams()
    dataset: DatasetParams = DatasetParams()
    train: TrainParams = TrainParams()
    export: ExportParams = ExportParams()
    distil: DistilParams = DistilParams()
    probe: ProbeParams = ProbeParams()
    evaluate: EvaluateParams = EvaluateParams()
    audit: AuditParams = AuditParams()
    baselines: BaselineParams = BaselineParams()
    commands: CommandParams = CommandParams()
    ablation: VariantParams = VariantParams()
    finalists: VariantParams = VariantParams()
    fine_tuning: FineTuningParams = FineTuningParams()
    transfer: TransferParams = TransferParams()
