from todolite.params import Params
from todolite.resources.language import spacy_model, use_nltk_corpora
from todolite.stages.job import Job
from todolite.stages.paths import NGRAMS, PARSED, TODOS
from todolite.syntax.parse.analysis import parse_texts
from todolite.syntax.tagger import Tagger


def run(job: Job) -> None:
    todos = job.read(TODOS)
    texts = sorted({*todos["description"].to_pylist(), *todos["list"].to_pylist()})
    job.write(PARSED, parse_texts(texts, tagger(job.params), job.read(NGRAMS), job.params.parse))


def tagger(params: Params) -> Tagger:
    use_nltk_corpora("wordnet")
    return Tagger(spacy_model(params.spacy.model))
