"""Read the corpus, normalise it and count repeats."""

from todolite.core.languages import MULTILINGUAL_ADVICE, count_not_english
from todolite.core.messages import logger
from todolite.engine.job import Job
from todolite.engine.needs import Needs
from todolite.engine.stage import Stage
from todolite.stages.paths import FILINGS, REJECTED, TODOS

# Each owner's are together, since a short text's language is judged by those around it.
_OWN_TEXTS = """
SELECT description FROM filings WHERE source = 'corpus' GROUP BY description ORDER BY min("user"), description
"""

log = logger(__name__)


def run(job: Job) -> None:
    from todolite.corpus.ingest import ingest
    from todolite.corpus.origins import corpus_rows
    from todolite.corpus.public import benchmark_texts
    from todolite.corpus.selection import filings, rejected_rows, select_todos

    settings, store = job.params.ingest, job.store()
    ingest(store, corpus_rows(job.params), settings.max_words, settings.datasets)
    job.write(TODOS, *select_todos(store, settings, benchmark_texts(job.params)))
    job.write(REJECTED, rejected_rows(store, settings))
    store.add(todos=job.draft(TODOS))
    job.write(FILINGS, filings(store, settings))
    if not job.params.languages.multilingual:
        store.add(filings=job.draft(FILINGS))
        texts = store.rows(_OWN_TEXTS)
        if count := count_not_english(text for (text,) in texts):
            message = "Warning: an English encoder cannot read %s of the to-dos, in another language. %s"
            log.warning(message, f"{count:,}", MULTILINGUAL_ADVICE)
    if settings.files and (mixed_in := store.count("todos WHERE source = 'starter'")):
        log.info("%s of the to-dos are mixed in from the model-written starter corpus", f"{mixed_in:,}")


STAGE = Stage(
    run,
    outputs=(TODOS, REJECTED, FILINGS),
    sections=("ingest", "data", "languages"),
    needs=lambda params: Needs(
        {"ingest.files": params.ingest.files}, datasets=[*params.ingest.datasets, *params.ingest.hold_out]
    ),
)
