"""Tag, correct and parse each description and list name."""

from todolite.core.drops import Drops
from todolite.core.languages import in_english
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.params import Params
from todolite.stages.paths import NGRAMS, PARSED, TODOS
from todolite.store import chunked


def run(job: Job) -> None:
    from todolite.syntax.parse.analysis import load_tagger, parse_texts

    texts = job.store(TODOS).rows("SELECT description FROM todos UNION SELECT list FROM todos ORDER BY 1")
    tagger, ngrams = load_tagger(job.params.spacy.model), job.read(NGRAMS)
    dropped = Drops()
    chunks = chunked(in_english((text for (text,) in texts), job.params.languages.multilingual, dropped))
    job.write(PARSED, (parse_texts(chunk, tagger, ngrams, job.params.parse) for chunk in chunks), dropped)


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
