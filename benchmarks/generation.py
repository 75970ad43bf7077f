"""COMET labelling speed, as a ratio to transformers' batched `generate` with the same weights and settings.

Run it in a finished project: python path/to/benchmarks/generation.py

A project keeps only its teacher's int8 weights, so this first tunes one on the starter tuples.
"""

import random
import time
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import torch

from todolite.engine.params_file import load_params
from todolite.labels.commonsense.generator import BATCH_SIZES, Teacher
from todolite.labels.completions.completion import main_verbs
from todolite.labels.teacher.build import load_seq2seq, save_teacher
from todolite.labels.teacher.fine_tune import fine_tune
from todolite.labels.teacher.prompts import FINE_TUNED_PROMPTS, RELATIONS, TeacherCard, as_event
from todolite.labels.teacher.tuples import read_tuples
from todolite.model.hardware import best_device
from todolite.resources.hub import pretrained_folder
from todolite.stages import paths
from todolite.starter.tuples import TUPLE_FILES

COMPLETIONS, TUPLES = 256, 2000


def main() -> None:
    params, device = load_params(), best_device()
    model, tokenizer = load_seq2seq(pretrained_folder(params.teacher.base, "teacher.base"), "teacher.base")
    tails, _ = read_tuples([TUPLE_FILES], TUPLES)
    fine_tune(model, tokenizer, tails, params.teacher.model_copy(update={"epochs": 1}))
    verbs = random.Random(0).sample(list(main_verbs(paths.COMPLETIONS)), COMPLETIONS)
    questions = [(as_event(*pair), relation) for pair in verbs for relation in RELATIONS]
    settings, size = params.commonsense, BATCH_SIZES[device.type]

    @torch.inference_mode()
    def plain(questions):
        prompts = [FINE_TUNED_PROMPTS[relation].format(head=head) for head, relation in questions]
        for start in range(0, len(prompts), size):
            ids = model.generate(
                **tokenizer(prompts[start : start + size], padding=True, return_tensors="pt").to(device),
                num_beams=settings.beams,
                num_return_sequences=settings.beams,
                max_new_tokens=settings.max_tokens,
                length_penalty=settings.length_penalty,
            )
            texts = [
                " ".join(text.lower().split()).rstrip(". ")
                for text in tokenizer.batch_decode(ids, skip_special_tokens=True)
            ]
            yield from (texts[at : at + settings.beams] for at in range(0, len(texts), settings.beams))

    def own(questions):
        return (
            [beam.text for beam in beams] for beams in teacher.answer(questions, settings.beams, settings)
        )

    with TemporaryDirectory() as scratch:
        save_teacher(model, tokenizer, TeacherCard("benchmark", FINE_TUNED_PROMPTS), Path(scratch, "teacher"))
        teacher, answers, rates = Teacher(Path(scratch, "teacher")), {}, {}
        model.to(device)
        for name, generate in {"generate": plain, "todolite": own}.items():
            list(generate(questions[:4]))
            started = time.perf_counter()
            answers[name] = list(generate(questions))
            rates[name] = len(questions) / (time.perf_counter() - started)
            print(f"{name}: {rates[name]:.0f} prompts/s ({rates[name] / rates['generate']:.1f}x)")
    pairs = list(zip(*answers.values(), strict=True))
    print(f"the same best answer: {fmean(theirs[0] == ours[0] for theirs, ours in pairs):.3f}")
    print(f"its best answer among our beams: {fmean(theirs[0] in ours for theirs, ours in pairs):.3f}")
    print(f"its beams among ours: {fmean(text in ours for theirs, ours in pairs for text in theirs):.3f}")


if __name__ == "__main__":
    main()
