"""Compare the teacher with the published COMET-BART, on ATOMIC 2020's test prompts."""

import json
from collections.abc import Iterator
from pathlib import Path

from rouge_score.rouge_scorer import RougeScorer
from sacrebleu import corpus_bleu

from todolite.corpus.public import published_text
from todolite.evaluation.audit.figures import Figure, mean_figure
from todolite.labels.commonsense.filters import NO_ANSWER
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.commonsense.labelling import ask
from todolite.labels.teacher.prompts import RELATIONS
from todolite.params import CommonsenseParams

DATA = "ATOMIC 2020 test prompts"


def audit_teacher(path: Path, teacher: Teacher, params: CommonsenseParams) -> Iterator[Figure]:
    """Score each system's best answer. "none" is taken out of the references and of all the answers."""
    with published_text(path, "COMET-BART test") as text:
        rows = [row for row in map(json.loads, text.splitlines()) if row["relation"] in RELATIONS]
        rows = [row for row in rows if _real(row["tails"])]
        systems = {"published COMET-BART": [row["generations"] for row in rows]}
        questions = [(row["head"], row["relation"]) for row in rows]
    ours = [name for name in params.filters if name != "unsure"]  # like its rival, it has to answer
    for system, filters in {"our teacher": ours, "our teacher, unfiltered": ["none"]}.items():
        answered = ask(teacher, questions, params.model_copy(update={"filters": filters}))
        systems[system] = [[each.text for each in kept] for _, kept, _ in answered]

    references, rouge = [_real(row["tails"]) for row in rows], RougeScorer(["rougeL"])
    best = {system: [[*_real(each), ""][0] for each in answers] for system, answers in systems.items()}
    for system, answers in best.items():
        scores = map(rouge.score_multi, references, answers)
        yield mean_figure("ROUGE-L", DATA, system, (each["rougeL"].fmeasure for each in scores))
    places = range(max(map(len, references)))
    streams = [[tails[place % len(tails)] for tails in references] for place in places]
    for system, answers in best.items():
        yield Figure("BLEU", DATA, system, corpus_bleu(answers, streams).score / 100, len(answers))


def _real(answers: list[str]) -> list[str]:
    cleaned = (answer.lower().strip(". ") for answer in answers)
    return [answer for answer in cleaned if answer and answer not in NO_ANSWER]
