"""The commonsense teacher in int8: its speed beside transformers' `generate`, and how its answers change.

A project keeps only its teacher's int8 weights, so this first fine-tunes one as the default run does.
"""

import os
import random
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from operator import eq
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from unittest.mock import patch

from speed import seconds

from todolite.labels.commonsense.generator import BATCH_SIZES, Teacher
from todolite.labels.completions.completion import main_verbs
from todolite.labels.teacher.prompts import FINE_TUNED_PROMPTS, RELATIONS, TeacherCard, as_event
from todolite.labels.teacher.tuples import read_tuples
from todolite.params import CommonsenseParams, TeacherParams
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import COMPLETIONS
from todolite.starter.tuples import TUPLE_FILES

ASKED, SETTINGS = 500, CommonsenseParams()  # completions, each with both relations
INSTRUCTION_LIMITS = ("ONEDNN_MAX_CPU_ISA", "MKL_ENABLE_INSTRUCTIONS", "CT2_FORCE_CPU_ISA")
Question = tuple[str, str]


def measure(project: Path) -> dict[str, float]:
    verbs = random.Random(0).sample(list(main_verbs(project / COMPLETIONS)), ASKED)
    questions = [(as_event(*pair), relation) for pair in verbs for relation in RELATIONS]
    with TemporaryDirectory() as scratch:
        _write_teachers(*(folders := [Path(scratch, name) for name in ("int8", "fp32", "plain")]))
        int8, fp32, plain = folders
        (teacher := Teacher(int8)).answer(questions[:1], 1, SETTINGS)  # which loads it
        rate = len(questions) / seconds(teacher.answer, questions, SETTINGS.beams, SETTINGS)
        with (
            patch.dict(os.environ, dict.fromkeys(INSTRUCTION_LIMITS, "AVX2")),
            ProcessPoolExecutor(1, get_context("spawn")) as older_processor,
        ):
            with_avx2 = older_processor.submit(_best, int8, questions).result()
        own = _best(int8, questions)
        return {
            "prompts a second": rate,
            "generate's prompts a second": _generate_rate(plain, questions[: len(questions) // 4]),
            "same best answer as fp32": fmean(map(eq, own, _best(fp32, questions))),
            "same best answer with AVX2": fmean(map(eq, own, with_avx2)),
        }


def _write_teachers(int8: Path, fp32: Path, plain: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    from todolite.labels.teacher.build import fine_tuned, save_teacher

    base, (tails, _) = (
        pretrained_folder(TeacherParams().base, "teacher.base"),
        read_tuples([TUPLE_FILES], None),
    )
    model, tokenizer, tokens = fine_tuned(base, tails, TeacherParams())
    save_teacher(model, tokenizer, TeacherCard("benchmark", FINE_TUNED_PROMPTS), int8, tokens)
    model.save_pretrained(plain)
    tokenizer.save_pretrained(plain)
    TransformersConverter(str(plain)).convert(str(plain / "converted"))
    shutil.move(plain / "converted/model.bin", shutil.copytree(int8, fp32) / "model.bin")


def _best(folder: Path, questions: list[Question]) -> list[str]:
    return [best.text for best, *_ in Teacher(folder).answer(questions, SETTINGS.beams, SETTINGS)]


def _generate_rate(folder: Path, questions: list[Question]) -> float:
    from todolite.labels.teacher.build import load_seq2seq

    (model, tokenizer), size = load_seq2seq(folder, "teacher.base"), BATCH_SIZES["cpu"]
    prompts = sorted(
        (FINE_TUNED_PROMPTS[relation].format(head=head) for head, relation in questions), key=len
    )
    search = {"num_beams": SETTINGS.beams, "max_new_tokens": SETTINGS.max_tokens, "length_penalty": 0}

    def generate(at: int) -> None:
        model.generate(**tokenizer(prompts[at : at + size], padding=True, return_tensors="pt"), **search)

    return len(prompts) / sum(seconds(generate, at) for at in range(0, len(prompts), size))
