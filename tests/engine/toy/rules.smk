rule ingest:
    input:
        if_stale("ingest"),
    output:
        update("data/todos.parquet"),
    params:
        force=if_forced("ingest"),
    log:
        "logs/ingest.log",
    benchmark:
        "logs/ingest.tsv"
    shell:
        "todolite run ingest --log {log} {params.force}"


rule words_shard:
    input:
        if_stale("words"),
    output:
        update("work/words/{shard}.parquet"),
    params:
        force=if_forced("words"),
    log:
        "logs/words-{shard}.log",
    benchmark:
        "logs/words-{shard}.tsv"
    shell:
        "todolite run words --shard {wildcards.shard} --log {log} {params.force}"


rule words:
    input:
        shards("words"),
        if_stale("words"),
    output:
        update(directory("models/words")),
    params:
        force=if_forced("words"),
    log:
        "logs/words.log",
    benchmark:
        "logs/words.tsv"
    shell:
        "todolite run words --gather --log {log} {params.force}"


rule tally:
    input:
        artifacts("data/todos.parquet", "models/words"),
        if_stale("tally"),
    output:
        update("reports/tally.json"),
    params:
        force=if_forced("tally"),
    log:
        "logs/tally.log",
    benchmark:
        "logs/tally.tsv"
    shell:
        "todolite run tally --log {log} {params.force}"


rule study:
    input:
        artifacts("data/todos.parquet"),
        if_stale("study"),
    output:
        update("reports/study.parquet"),
    params:
        force=if_forced("study"),
    log:
        "logs/study.log",
    benchmark:
        "logs/study.tsv"
    shell:
        "todolite run study --log {log} {params.force}"
