rule ingest:
    """Read the corpus, normalise it and count repeats."""
    input:
        if_stale("ingest"),
    output:
        update("data/todos.parquet"),
        update("data/rejected.parquet"),
        update("data/filings.parquet"),
    params:
        ingest=PARAMS.ingest,
        data=PARAMS.data,
        languages=PARAMS.languages,
        force=if_forced("ingest"),
    log:
        "logs/ingest.log",
    benchmark:
        "logs/ingest.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run ingest --log {log} {params.force}"


rule hold_out:
    """Set each owner's newest to-dos aside for `evaluate`."""
    input:
        artifacts("data/filings.parquet"),
        if_stale("hold_out"),
    output:
        update("data/held_out.parquet"),
    params:
        evaluate=PARAMS.evaluate,
        force=if_forced("hold_out"),
    log:
        "logs/hold_out.log",
    benchmark:
        "logs/hold_out.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run hold_out --log {log} {params.force}"


rule ngrams_shard:
    """Tag one share of the reference text and count its n-grams."""
    input:
        if_stale("ngrams"),
    output:
        update("work/ngrams/{shard}.parquet"),
    params:
        ngrams=PARAMS.ngrams,
        spacy=PARAMS.spacy,
        data=PARAMS.data,
        force=if_forced("ngrams"),
    log:
        "logs/ngrams-{shard}.log",
    benchmark:
        "logs/ngrams-{shard}.tsv"
    priority: 1  # most labels wait for it
    threads: 1
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run ngrams --shard {wildcards.shard} --log {log} {params.force}"


rule ngrams:
    """Sum the shards, and fold rare tokens into <oov>."""
    input:
        shards("ngrams"),
        if_stale("ngrams"),
    output:
        update("data/ngrams.parquet"),
    params:
        ngrams=PARAMS.ngrams,
        spacy=PARAMS.spacy,
        data=PARAMS.data,
        force=if_forced("ngrams"),
    log:
        "logs/ngrams.log",
    benchmark:
        "logs/ngrams.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run ngrams --gather --log {log} {params.force}"


rule parse:
    """Tag, correct and parse each description and list name."""
    input:
        artifacts("data/todos.parquet", "data/ngrams.parquet"),
        if_stale("parse"),
    output:
        update("data/parsed.parquet"),
    params:
        parse=PARAMS.parse,
        spacy=PARAMS.spacy,
        languages=PARAMS.languages,
        force=if_forced("parse"),
    log:
        "logs/parse.log",
    benchmark:
        "logs/parse.tsv"
    threads: HALF_THE_CORES
    resources:
        mem_mb=4000,
    conda:
        CONDA_ENV
    shell:
        "todolite run parse --log {log} {params.force}"
