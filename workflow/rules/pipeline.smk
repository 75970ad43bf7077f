include: "common.smk"
include: "corpus.smk"
include: "labels.smk"
include: "model.smk"
include: "reports.smk"


onstart:
    with plain_errors():
        PLAN.start()


onsuccess:
    PLAN.record_in_dvc()
    show_scores()


onerror:
    PLAN.record_in_dvc()
