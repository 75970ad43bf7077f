"""The artifacts through which stages meet, relative to a project's folder."""

from pathlib import Path

from todolite.engine.paths import TEMPLATE
from todolite.training.tasks.registry import ARTIFACTS

RULES = TEMPLATE / "workflow/rules"  # every project's Snakefile imports this
PRESETS = TEMPLATE / "workflow/presets"

TODOS = Path("data/todos.parquet")
REJECTED = Path("data/rejected.parquet")
FILINGS = Path("data/filings.parquet")
HELD_OUT = Path("data/held_out.parquet")
NGRAMS = Path("data/ngrams.parquet")
PARSED = Path("data/parsed.parquet")
LLM_LABELS = Path("data/llm_labels.parquet")
COMPLETIONS = Path("data/completions.parquet")
COMMONSENSE = Path("data/commonsense.parquet")
FRAMES = Path("data/frames.parquet")
FRAME_ELEMENTS = Path("data/frame_elements.parquet")
FACETS = Path("data/facets.parquet")
LISTS = Path("data/lists.parquet")
TOPICS = Path("data/topics.parquet")
DATASET = Path("data/dataset.parquet")
LABELS = {name: Path(f"data/{name}.parquet") for name in ARTIFACTS.values()}  # that the tasks train on

JUDGED_COMPLETIONS = Path("data/judged_completions.parquet")
JUDGED_COMMONSENSE = Path("data/judged_commonsense.parquet")
JUDGED_FRAMES = Path("data/judged_frames.parquet")
JUDGED_FACETS = Path("data/judged_facets.parquet")
JUDGED = JUDGED_COMPLETIONS, JUDGED_COMMONSENSE, JUDGED_FRAMES, JUDGED_FACETS

TEACHER = Path("models/teacher")
FRAME_MODEL = Path("models/frames")
TOPIC_TEACHER = Path("models/topics")
CHECKPOINT = Path("models/checkpoint")
CHECKPOINT_BEFORE_LISTS = Path("models/checkpoint_before_lists")
ENCODER = Path("models/encoder")
BEFORE_LISTS = Path("models/before_lists")
FAST = Path("models/fast")
FITTED_PROBES = Path("models/probes.json")

LABEL_QUALITY = Path("reports/label_quality.parquet")
COMPLETION_SAMPLE = Path("reports/completion_sample.parquet")
REPORT = Path("reports/report.html")
METRICS = Path("reports/metrics.json")
LIST_SCORES = Path("reports/list_scores.parquet")
VERDICT = Path("reports/verdict.json")
PROBES = Path("reports/probes.parquet")
FACET_SCORES = Path("reports/facet_scores.parquet")
PROBE_PLOT = Path("reports/plots/probes.csv")
LOSS_PLOT = Path("reports/plots/losses.csv")
TASK_LOSSES = Path("reports/plots/task_losses.csv")

MEASURES = Path("reports/measures.parquet")
SPEEDS = Path("reports/speeds.parquet")
BASELINES = Path("reports/baselines.parquet")
ABLATION = Path("reports/ablation.parquet")
FINALISTS = Path("reports/finalists.parquet")
ATTENTION = Path("reports/attention.parquet")
PICTURE = Path("reports/picture.parquet")
COMMANDS = Path("reports/commands.parquet")
FINE_TUNING = Path("reports/fine_tuning.parquet")
TRANSFER = Path("reports/transfer.parquet")
EPOCH_TIMES = Path("reports/epoch_times.parquet")
