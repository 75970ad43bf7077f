rule ingest:
    """Read the corpus, normalise it and count repeats."""
    input:
        inputs("ingest"),
    output:
        outputs("ingest"),
    log:
        "logs/ingest.log",
    benchmark:
        "logs/ingest.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    run:
        run_stage("ingest", log, threads)


rule ngrams_shard:
    """Tag one share of the reference text and count its n-grams."""
    input:
        shard_inputs("ngrams"),
    output:
        shard_output("ngrams"),
    log:
        "logs/ngrams-{shard}.log",
    benchmark:
        "logs/ngrams-{shard}.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    run:
        run_stage("ngrams", log, threads, wildcards.shard)


rule ngrams:
    """Sum the shards, and fold rare tokens into <oov>."""
    input:
        inputs("ngrams"),
    output:
        outputs("ngrams"),
    log:
        "logs/ngrams.log",
    benchmark:
        "logs/ngrams.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    run:
        run_stage("ngrams", log, threads)


rule parse:
    """Tag, correct and parse each description and list name."""
    input:
        inputs("parse"),
    output:
        outputs("parse"),
    log:
        "logs/parse.log",
    benchmark:
        "logs/parse.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    run:
        run_stage("parse", log, threads)
