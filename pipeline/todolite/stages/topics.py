"""Label the corpus's texts with their topics, beside the general ones."""

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.languages import in_english
from todolite.corpus.barred import Barred
from todolite.corpus.public import benchmark_texts
from todolite.engine.job import Job
from todolite.engine.needs import Needs, listed_models
from todolite.engine.stage import Stage
from todolite.labels.topics.translations import CORPORA, translations
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import use_nltk_corpora
from todolite.stages.paths import HELD_OUT, TODOS, TOPIC_TEACHER, TOPICS

# A foreign word has the topic of the English one, as the teacher reads English alone.
_WITH_TRANSLATIONS = """
CREATE OR REPLACE VIEW general AS FROM in_english UNION ALL
SELECT translations.text, 'wiktionary', topic FROM translations JOIN in_english ON english = in_english.text
"""
_TEXTS = """
CREATE VIEW texts AS SELECT text, min(source) AS source, sum(count) AS count FROM (
    SELECT description AS text, 'corpus' AS source, count FROM todos
    UNION ALL SELECT list, 'corpus_list_names', count FROM todos ANTI JOIN barred USING (description)
) ANTI JOIN general USING (text) GROUP BY text
"""
_COMMONEST = "FROM free_texts ORDER BY count DESC, sha256(text)"


def run(job: Job) -> None:
    from todolite.labels.topics.teacher import GENERAL, SCHEMA, TopicTeacher

    if not (models := job.params.topic_teacher.models):
        return job.write(TOPICS, SCHEMA.empty_table())
    store, limit, dropped = job.store(TODOS, HELD_OUT), job.params.topics.max_texts, Drops()
    barred = Barred(store, benchmark_texts(job.params))
    store.add(general=TOPIC_TEACHER / GENERAL)
    if job.params.languages.multilingual:
        use_nltk_corpora(*CORPORA)
        store.add(in_english=TOPIC_TEACHER / GENERAL)
        store.add(translations=translations({text for (text,) in store.rows("SELECT text FROM general")}))
        store.run(_WITH_TRANSLATIONS)
    store.run(_TEXTS)
    for table in ("general", "texts"):
        barred.filter(table, dropped, "text")
    store.note(dropped, "over_max_texts", f"SELECT text, '' {_COMMONEST} OFFSET $limit", limit=limit)
    commonest = dict(store.run(f"SELECT text, source {_COMMONEST} LIMIT $limit", limit=limit))
    texts = {
        text: commonest[text] for text in in_english(commonest, job.params.languages.multilingual, dropped)
    }
    folders = [pretrained_folder(each.model, "topic_teacher.models") for each in models]
    memo = job.memo(TopicTeacher.__module__, TOPIC_TEACHER, *folders)
    own = TopicTeacher(models).label(texts, TOPIC_TEACHER, memo)
    general = store.tables("FROM free_general ORDER BY sha256(text)", SCHEMA)
    job.write(TOPICS, pa.concat_tables([*general, own]), dropped)


STAGE = Stage(
    run,
    inputs=(TODOS, HELD_OUT, TOPIC_TEACHER),
    outputs=(TOPICS,),
    sections=("topics", "topic_teacher", "ingest", "data", "languages"),
    needs=lambda params: Needs(
        models=listed_models(params, "topic_teacher"),
        datasets=params.ingest.hold_out,
        nltk=CORPORA if params.languages.multilingual and params.topic_teacher.models else [],
    ),
)
