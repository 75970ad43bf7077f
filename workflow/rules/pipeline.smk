# Each rule runs one stage, which pipeline/todolite/stages/ declares under the same name.
# update() keeps an output's last good version if its stage fails.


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
    for stage in PLAN.with_new_extras():
        shell("todolite run {stage.name} --log logs/{stage.name}.log > /dev/null")
    for stage in PLAN.record_in_dvc():
        if stage.summary:
            shell(stage.summary)


onerror:
    PLAN.record_in_dvc()
