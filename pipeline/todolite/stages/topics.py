"""Label the corpus's texts with their topics, beside the general ones."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from todolite.core.drops import Drops
from todolite.core.languages import in_english
from todolite.corpus.public import benchmark_texts
from todolite.engine.job import Job
from todolite.engine.needs import Needs, listed_models
from todolite.engine.stage import Stage
from todolite.resources.hub import pretrained_folder
from todolite.stages.paths import HELD_OUT, TODOS, TOPIC_TEACHER, TOPICS

# The commonest first, since there is room for only so many.
_TEXTS = """
SELECT text, min(source) FROM (
    SELECT description AS text, 'corpus' AS source, count FROM todos
    UNION ALL SELECT list, 'corpus_list_names', count FROM todos ANTI JOIN held_out USING (description)
) ANTI JOIN general USING (text) {} JOIN barred USING (text)
GROUP BY text ORDER BY sum(count) DESC, sha256(text)
"""
_FREE, _BARRED = _TEXTS.format("ANTI"), _TEXTS.format("SEMI")


def run(job: Job) -> None:
    from todolite.labels.topics.teacher import GENERAL, SCHEMA, TopicTeacher

    if not (models := job.params.topic_teacher.models):
        return job.write(TOPICS, SCHEMA.empty_table())
    barred = pa.array(
        {*job.read(HELD_OUT)["description"].to_pylist(), *benchmark_texts(job.params)}, pa.string()
    )
    general = pq.read_table(TOPIC_TEACHER / GENERAL).cast(SCHEMA)
    allowed = general.filter(~pc.field("text").isin(barred))
    store, limit = job.store(TODOS, HELD_OUT), job.params.topics.max_texts
    store.add(general=general.select(["text"]), barred=pa.table({"text": barred}))
    dropped = Drops({"held_out": len(general) - len(allowed) + store.count(f"({_BARRED})")})
    store.note(dropped, "over_max_texts", f"SELECT text, '' FROM ({_FREE} OFFSET $limit)", limit=limit)
    commonest = dict(store.run(f"{_FREE} LIMIT $limit", limit=limit))
    texts = {
        text: commonest[text] for text in in_english(commonest, job.params.languages.multilingual, dropped)
    }
    folders = [pretrained_folder(each.model, "topic_teacher.models") for each in models]
    memo = job.memo(TopicTeacher.__module__, TOPIC_TEACHER, *folders)
    job.write(
        TOPICS, pa.concat_tables([allowed, TopicTeacher(models).label(texts, TOPIC_TEACHER, memo)]), dropped
    )


STAGE = Stage(
    run,
    inputs=(TODOS, HELD_OUT, TOPIC_TEACHER),
    outputs=(TOPICS,),
    sections=("topics", "topic_teacher", "ingest", "data", "languages"),
    needs=lambda params: Needs(
        models=listed_models(params, "topic_teacher"), datasets=params.ingest.hold_out
    ),
)
