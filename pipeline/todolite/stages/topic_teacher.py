"""Have larger encoders say what the general texts are about."""

from itertools import islice

from todolite.engine.job import Job
from todolite.engine.needs import Needs, listed_models
from todolite.engine.stage import Stage
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import TOPIC_TEACHER


def run(job: Job) -> None:
    params, folder = job.params.topic_teacher, job.draft(TOPIC_TEACHER)
    folder.mkdir()
    (folder / "teacher.json").write_text(params.model_dump_json(indent=1))
    if params.models:
        from todolite.labels.topics.general_texts import general_texts
        from todolite.labels.topics.teacher import TopicTeacher

        use_nltk_corpora("wordnet", "webtext")
        TopicTeacher(params.models).fit(dict(islice(general_texts().items(), params.max_texts)), folder)


STAGE = Stage(
    run,
    outputs=(TOPIC_TEACHER,),
    sections=("topic_teacher",),
    needs=lambda params: Needs(models=listed_models(params, "topic_teacher"), nltk=["wordnet", "webtext"]),
    shared=True,
)
