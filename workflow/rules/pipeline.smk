include: "common.smk"
include: "corpus.smk"
include: "labels.smk"
include: "model.smk"
include: "reports.smk"
include: "studies.smk"


onstart:
    with plain_errors():
        PLAN.start()


onsuccess:
    add_studies_to_report()
    PLAN.record_in_dvc()
    show_scores()


onerror:
    PLAN.record_in_dvc()
