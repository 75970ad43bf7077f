"""Ask the teacher about each completion."""

from collections.abc import Mapping, Sequence

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.progress import progress
from todolite.labels.commonsense.filters import filter_answers
from todolite.labels.commonsense.generator import Answer, Teacher
from todolite.labels.teacher.prompts import RELATIONS, as_event
from todolite.params import CommonsenseParams

CHUNK = 2048  # large, so that the few new prompts of a grown corpus still share batches
SCHEMA = pa.schema(
    {
        **dict.fromkeys(["text", "relation", "generation"], pa.string()),
        "rank": pa.int16(),
        "score": pa.float32(),
        **dict.fromkeys(["teacher", "source"], pa.string()),
    }
)


def label_commonsense(
    verbs: Mapping[str, str | None], teacher: Teacher, params: CommonsenseParams
) -> tuple[pa.Table, Drops]:
    """The top answers for each text in `verbs`, which maps a completion to its main verb."""
    asked = [(text, relation) for text in verbs for relation in RELATIONS]
    rows = []
    dropped = Drops()
    for start in progress(range(0, len(asked), CHUNK), "commonsense", "chunks"):
        chunk = asked[start : start + CHUNK]
        questions = [
            (as_event(text, verbs[text]) if params.as_events else text, relation) for text, relation in chunk
        ]
        for question, (source, answers) in zip(chunk, ask(teacher, questions, params, dropped), strict=True):
            for rank, answer in enumerate(answers, 1):
                row = (*question, answer.text, rank, answer.score, teacher.card.name, source)
                rows.append(dict(zip(SCHEMA.names, row, strict=True)))
    return pa.Table.from_pylist(rows, SCHEMA), dropped


def ask(
    teacher: Teacher, questions: Sequence[tuple[str, str]], params: CommonsenseParams, dropped: Drops
) -> list[tuple[str, list[Answer]]]:
    """The source and the kept answers of each (head, relation). A question left with none is asked again."""
    results: list[tuple[str, list[Answer]]] = [("beam", [])] * len(questions)
    for source, beams in (("beam", params.beams), ("wider_beam", params.wider_beams)):
        rows = [row for row, (_, answers) in enumerate(results) if beams and not answers]
        generated = teacher.answer([questions[row] for row in rows], beams, params)
        for row, answers in zip(rows, generated, strict=True):
            kept, faults = filter_answers(questions[row][0].lower(), answers, params.filters)
            results[row] = source, kept[: params.top]
            dropped.absorb(faults)
    return results
