"""How often the parser finds the right main verb, or rightly none."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from todolite.corpus.public import LatteTask
from todolite.evaluation.audit.figures import Figure, judgements, mean_figure
from todolite.params import ParseParams
from todolite.syntax.parse.analysis import parse_texts
from todolite.syntax.tagger import Tagger

SYSTEMS = {
    "tagger alone": {"ngram_correction": False, "imperatives": False},
    "with n-gram correction": {"ngram_correction": True, "imperatives": False},
    "with n-grams and imperatives": {"ngram_correction": True, "imperatives": True},
}
PARTS = {"test": "MS-LaTTE test rows, model-labelled", "train": "MS-LaTTE development rows, model-labelled"}


def audit_verbs(
    tasks: Sequence[LatteTask], tagger: Tagger, ngrams: pa.Table, params: ParseParams
) -> Iterator[Figure]:
    texts = {task.id: task.description for task in tasks}
    for part, data in PARTS.items():
        rows = [row for row in judgements("verbs") if row["part"] == part and row["id"] in texts]
        descriptions = [texts[row["id"]] for row in rows]
        for system, switches in SYSTEMS.items():
            verbs = parse_texts(descriptions, tagger, ngrams, params.model_copy(update=switches))["verb"]
            right = ((verb or "") == row["verb"] for verb, row in zip(verbs.to_pylist(), rows, strict=True))
            yield mean_figure("Main verb right", data, system, right)
