"""Have a language model label the commonest to-dos, if the user has named an endpoint."""

from todolite.core.drops import Drops
from todolite.core.languages import is_other_language
from todolite.corpus.barred import Barred
from todolite.engine.experiments import is_outside_project
from todolite.engine.job import Job
from todolite.engine.paths import ANSWERS, CACHE
from todolite.engine.stage import Stage
from todolite.labels.llm.archive import Archive
from todolite.labels.llm.table import SCHEMA
from todolite.stages.paths import FILINGS, HELD_OUT, LLM_LABELS, TODOS

ARCHIVE = ANSWERS / "llm.jsonl"
# The budget goes to the user's own to-dos before the starter's.
_IN_ORDER = """SELECT description, list FROM free_todos
ORDER BY description IN (SELECT description FROM filings WHERE source = 'corpus') DESC, count DESC,
    sha256(description), list"""


def run(job: Job) -> None:
    archive = Archive(ARCHIVE, older=CACHE / "llm")
    is_trial = job.params.ingest.sample or is_outside_project()  # which must cost the project no answer
    if job.params.ingest.is_private and not is_trial and ARCHIVE.exists():
        archive.keep_only(set(job.store(TODOS).rows("SELECT description, list FROM todos")))
    if not (params := job.params.llm).endpoint:
        return job.write(LLM_LABELS, SCHEMA.empty_table())
    from todolite.labels.llm.labelling import label_with_llm

    store, todos = job.store(TODOS, HELD_OUT, FILINGS), list[tuple[str, str]]()
    Barred(store).filter("todos", dropped := Drops())
    for description, list_name in store.rows(_IN_ORDER):
        if len(todos) == params.max_requests:
            dropped.note("over_budget", description, list_name)
        elif is_other_language(description, job.params.languages.multilingual):
            dropped.note("other_language", description, list_name)
        else:
            todos.append((description, list_name))
    job.write(LLM_LABELS, label_with_llm(todos, params, archive, dropped), dropped)


STAGE = Stage(
    run, inputs=(TODOS, HELD_OUT, FILINGS), outputs=(LLM_LABELS,), sections=("llm", "languages", "ingest")
)
