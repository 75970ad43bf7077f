from todolite.engine.job import Job
from todolite.params import Params
from todolite.resources.language import spacy_model, use_nltk_corpora
from todolite.stages.paths import NGRAMS, PARSED, TODOS
from todolite.store import chunked
from todolite.syntax.parse.analysis import parse_texts
from todolite.syntax.tagger import Tagger


def run(job: Job) -> None:
    texts = job.store(TODOS).rows("SELECT description FROM todos UNION SELECT list FROM todos ORDER BY 1")
    reader, ngrams = tagger(job.params), job.read(NGRAMS)
    chunks = chunked(text for (text,) in texts)
    job.write(PARSED, (parse_texts(chunk, reader, ngrams, job.params.parse) for chunk in chunks))


def tagger(params: Params) -> Tagger:
    use_nltk_corpora("wordnet")
    return Tagger(spacy_model(params.spacy.model))
