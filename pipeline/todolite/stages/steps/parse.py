from todolite.resources.language import spacy_model
from todolite.stages.job import Job
from todolite.stages.paths import NGRAMS, PARSED, TODOS
from todolite.syntax.parse.analysis import parse_texts
from todolite.syntax.tagger import Tagger


def run(job: Job) -> None:
    todos = job.read(TODOS)
    texts = sorted({*todos["description"].to_pylist(), *todos["list"].to_pylist()})
    tagger = Tagger(spacy_model(job.params.spacy.model))
    job.write(PARSED, parse_texts(texts, tagger, job.read(NGRAMS), job.params.parse))
