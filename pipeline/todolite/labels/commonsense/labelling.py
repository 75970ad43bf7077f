"""Ask the teacher about each completion."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.json_memo import look_up_json
from todolite.core.memo import Memo
from todolite.core.progress import progress
from todolite.labels.commonsense.filters import Fault, filter_answers
from todolite.labels.commonsense.generator import Answer, Teacher
from todolite.labels.teacher.prompts import RELATIONS, as_event
from todolite.params import CommonsenseParams
from todolite.store import as_tables
from todolite.todos.suggest.kinds import needs_and_goals

CHUNK = 2048  # prompts whose answers are saved together
SCHEMA = pa.schema(
    {
        **dict.fromkeys(["text", "relation", "generation"], pa.string()),
        "rank": pa.int16(),
        "score": pa.float32(),
        **dict.fromkeys(["teacher", "source"], pa.string()),
    }
)


def label_commonsense(
    verbs: Mapping[str, str | None], teacher: Teacher, params: CommonsenseParams, memo: Memo | None = None
) -> tuple[pa.Table, Drops]:
    """The top answers for each text in `verbs`, which maps a completion to its main verb.

    Where none is left, the text takes the usual answer for its kind of task, if that is known.
    `memo` keeps them filtered, and is for this teacher and these settings alone.
    """

    def answer(keys: list[str]) -> Iterator[object]:
        texts = (key.rpartition("\t")[0] for key in keys)
        heads = (as_event(text, verbs[text]) if params.as_events else text for text in texts)
        asked = [(head, relation) for head in heads for relation in RELATIONS]
        starts = progress(range(0, len(asked), CHUNK), "commonsense", "chunks")
        found = (each for at in starts for each in ask(teacher, asked[at : at + CHUNK], params))
        return zip(*[found] * len(RELATIONS), strict=True)

    keys = [f"{text}\t{verb or ''}" for text, verb in verbs.items()]
    rows, dropped, name = list[tuple[object, ...]](), Drops(), teacher.card.name
    for text, stored in zip(verbs, look_up_json(memo, keys, answer), strict=True):
        for relation, (source, answers, faults) in zip(RELATIONS, stored, strict=True):
            for rank, (generation, score) in enumerate(answers, 1):
                rows.append((text, relation, generation, rank, score, name, source))
            if not answers and params.task_kinds:
                usual = needs_and_goals(text)[RELATIONS.index(relation)]
                rows += [(text, relation, each, 1, None, None, "task_kind") for each in usual]
            for reason, generation in faults:
                dropped.note(reason, text, part=generation)
    return pa.concat_tables(as_tables(rows, SCHEMA)), dropped


def ask(
    teacher: Teacher, questions: Sequence[tuple[str, str]], params: CommonsenseParams
) -> list[tuple[str, list[Answer], list[Fault]]]:
    """Return the source, the kept answers and the dropped ones of each (head, relation).

    A question left with no answer is asked again, unless the teacher was unsure: more beams are no surer.
    """
    results: list[tuple[str, list[Answer], list[Fault]]] = [("beam", [], [])] * len(questions)
    for source, beams in (("beam", params.beams), ("wider_beam", params.wider_beams)):
        is_open = (not answers and "unsure" not in dict(faults) for _, answers, faults in results)
        rows = list(compress(range(len(results)), is_open)) if beams else []
        generated = teacher.answer([questions[row] for row in rows], beams, params)
        for row, answers in zip(rows, generated, strict=True):
            kept, faults = filter_answers(questions[row][0].lower(), answers, params)
            results[row] = source, kept[: params.top], results[row][2] + faults
    return results
