"""Tag, correct and parse each description and list name."""

from pathlib import Path

from todolite.core.drops import Drops
from todolite.core.languages import in_english
from todolite.engine.caches import spacy_version
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.params import Params
from todolite.stages.paths import NGRAMS, PARSED, TODOS


def run(job: Job) -> None:
    from todolite.syntax.parse.workers import parse_corpus

    params, model, ngrams, dropped = job.params.parse, job.params.spacy.model, job.file(NGRAMS), Drops()
    texts = job.store(TODOS).rows("SELECT description FROM todos UNION SELECT list FROM todos ORDER BY 1")
    english = in_english((text for (text,) in texts), job.params.languages.multilingual, dropped)
    memo = job.memo(parse_corpus.__module__, params, spacy_version(model), ngrams, *map(Path, params.verbs))
    job.write(PARSED, parse_corpus(english, model, ngrams, params, memo), dropped)


def _check_verbs(params: Params) -> None:
    from todolite.syntax.own_verbs import read_verbs

    read_verbs(params.parse.verbs)


STAGE = Stage(
    run,
    inputs=(TODOS, NGRAMS),
    outputs=(PARSED,),
    sections=("parse", "spacy", "languages"),
    needs=lambda params: Needs({"parse.verbs": params.parse.verbs}, nltk=["wordnet"], spacy=True),
    check=_check_verbs,
)
