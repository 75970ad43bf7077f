"""Have larger encoders say what the general texts are about."""

from itertools import islice

from todolite.engine.job import Job
from todolite.engine.needs import Needs, listed_models
from todolite.engine.stage import Stage
from todolite.params import Params
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import TOPIC_TEACHER

CORPORA = ["wordnet", "webtext"]


def run(job: Job) -> None:
    params, folder = job.params.topic_teacher, job.draft(TOPIC_TEACHER)
    folder.mkdir()
    (folder / "teacher.json").write_text(params.model_dump_json(indent=1))
    if params.models:
        from todolite.labels.topics.general_texts import general_texts
        from todolite.labels.topics.teacher import TopicTeacher

        use_nltk_corpora(*CORPORA)
        TopicTeacher(params.models).fit(dict(islice(general_texts().items(), params.max_texts)), folder)


def _needs(params: Params) -> Needs:
    models = listed_models(params, "topic_teacher")
    return Needs(models=models, nltk=CORPORA if models else [])


STAGE = Stage(run, outputs=(TOPIC_TEACHER,), sections=("topic_teacher",), needs=_needs, shared=True)
