"""Write a teacher folder: a CTranslate2 model in int8, its tokenizer and its card."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase
from transformers.utils.logging import disable_progress_bar

from todolite.core.errors import TodoliteError
from todolite.labels.teacher.fine_tune import fine_tune
from todolite.labels.teacher.prompts import FINE_TUNED_PROMPTS, PUBLISHED_PROMPTS, RELATIONS, TeacherCard
from todolite.labels.teacher.quantise import Int8Converter
from todolite.labels.teacher.smoothing import smooth
from todolite.labels.teacher.tuples import Tails
from todolite.params import TeacherParams


def convert_published(checkpoint: Path, name: str, folder: Path) -> None:
    model, tokenizer = load_seq2seq(checkpoint, "teacher.checkpoint")
    if missing := [token for token in RELATIONS if token not in tokenizer.get_vocab()]:
        raise TodoliteError(
            f"{name} is not a COMET checkpoint: its tokenizer lacks {', '.join(missing)}. Change "
            "`teacher.checkpoint` in params.yaml, or name it as `teacher.base` to fine-tune it."
        )
    save_teacher(model, tokenizer, TeacherCard(name, PUBLISHED_PROMPTS), folder)


def train_teacher(
    base: Path,
    tails: Tails,
    tally: Counter[str],
    params: TeacherParams,
    folder: Path,
    resume_from: Path | None = None,
) -> None:
    model, tokenizer, tokens = fine_tuned(base, tails, params, resume_from)
    name = f"{params.base} fine-tuned on {', '.join([*params.datasets, *params.files])}"
    save_teacher(model, tokenizer, TeacherCard(name, FINE_TUNED_PROMPTS, dict(tally)), folder, tokens)


def fine_tuned(
    base: Path, tails: Tails, params: TeacherParams, resume_from: Path | None = None
) -> tuple[PreTrainedModel, PreTrainedTokenizerBase, list[str]]:
    """Return a model that is ready for int8, its tokenizer, and the tokens that it writes."""
    model, tokenizer = load_seq2seq(base, "teacher.base")
    tokens = fine_tune(model, tokenizer, tails, params, resume_from)
    smooth(model, tokenizer, tails)
    return model, tokenizer, tokens


def load_seq2seq(folder: Path, setting: str) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    disable_progress_bar()
    try:
        model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32, use_kernels=False)
    except ValueError as error:
        raise TodoliteError(f"`{setting}` in params.yaml is no BART- or T5-like model. Name one.") from error
    return model, AutoTokenizer.from_pretrained(folder)


def save_teacher(
    model: PreTrainedModel,
    tokenizer: PreTrainedTokenizerBase,
    card: TeacherCard,
    folder: Path,
    tokens: Sequence[str] = (),
) -> None:
    """If there are `tokens`, the teacher writes only those."""
    if model.config.model_type == "bart":
        model.config.normalize_before = False  # true of every BART, but the converter wants it said
    with TemporaryDirectory(dir=folder.parent) as plain:
        model.save_pretrained(plain)
        tokenizer.save_pretrained(plain)
        Int8Converter(plain, copy_files=["tokenizer.json"]).convert(str(folder))
    if tokens:
        (folder / "vmap.txt").write_text(f"\t{' '.join(tokens)}\n", "utf-8")  # CTranslate2's vocabulary map
    card.save(folder)
