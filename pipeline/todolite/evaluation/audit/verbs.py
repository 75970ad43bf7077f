"""How often the parser finds the right main verb, or rightly none."""

from collections.abc import Iterator, Sequence

import pandas as pd
import pyarrow as pa

from todolite.corpus.public import LatteTask
from todolite.evaluation.audit.figures import Figure, judgements, mean_figure, wording_hash
from todolite.evaluation.real_lists import by_kind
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


def audit_list_verbs(rows: pd.DataFrame, parsed: pa.Table) -> Iterator[Figure]:
    expected = {row["hash"]: row["verb"] for row in judgements("list_verbs")}
    found = dict(zip(parsed["text"].to_pylist(), parsed["verb"].to_pylist(), strict=True))
    rows = rows.drop_duplicates("description")
    labelled = rows.assign(verb=rows.description.map(wording_hash).map(expected)).dropna(subset="verb")
    for data, part in by_kind(labelled):
        pairs = zip(part.description, part.verb, strict=True)
        right = ((found[text] or "").replace("-", " ") == verb.replace("-", " ") for text, verb in pairs)
        yield mean_figure("Main verb right", f"{data}, model-labelled", "our parser", right)
