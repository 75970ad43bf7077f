"""Ask the teacher about each completion."""

from collections import Counter
from collections.abc import Mapping

import pyarrow as pa

from todolite.labels.commonsense.generator import Teacher
from todolite.labels.teacher.prompts import RELATIONS, as_event
from todolite.params import CommonsenseParams
from todolite.progress import progress

CHUNK = 512
SCHEMA = pa.schema(
    {
        "text": pa.string(),
        "relation": pa.string(),
        "generation": pa.string(),
        "rank": pa.int16(),
        "score": pa.float32(),
        "teacher": pa.string(),
    }
)


def label_commonsense(
    verbs: Mapping[str, str | None], teacher: Teacher, params: CommonsenseParams
) -> tuple[pa.Table, Counter[str]]:
    """The top answers for each text in `verbs`, which maps a completion to its main verb."""
    asked = [(text, relation) for text in verbs for relation in RELATIONS]
    rows = []
    dropped: Counter[str] = Counter()
    for start in progress(range(0, len(asked), CHUNK), "commonsense", "chunks"):
        chunk = asked[start : start + CHUNK]
        questions = [(as_event(text, verbs[text]), relation) for text, relation in chunk]
        for (text, relation), answers in zip(
            chunk, teacher.answer(questions, params.beams, params.max_tokens), strict=True
        ):
            kept = [answer for answer in answers if answer.text]
            dropped["empty"] += len(answers) - len(kept)
            for rank, answer in enumerate(kept[: params.top], 1):
                row = (text, relation, answer.text, rank, answer.score, teacher.card.name)
                rows.append(dict(zip(SCHEMA.names, row, strict=True)))
    return pa.Table.from_pylist(rows, SCHEMA), dropped
