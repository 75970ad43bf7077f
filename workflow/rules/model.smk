rule train:
    """Train the encoder and the intent extractor on the weak labels."""
    input:
        inputs("train"),
    output:
        outputs("train"),
    log:
        "logs/train.log",
    benchmark:
        "logs/train.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    run:
        run_stage("train", log, threads)


rule export:
    """Write the encoder that users load."""
    input:
        inputs("export"),
    output:
        outputs("export"),
    log:
        "logs/export.log",
    benchmark:
        "logs/export.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    run:
        run_stage("export", log, threads)


rule distil:
    """Teach a bag of words to give the encoder's vectors."""
    input:
        inputs("distil"),
    output:
        outputs("distil"),
    log:
        "logs/distil.log",
    benchmark:
        "logs/distil.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=3000,
    run:
        run_stage("distil", log, threads)


rule probe:
    """Score the encoder and its baselines on labelled to-dos."""
    input:
        inputs("probe"),
    output:
        outputs("probe"),
    log:
        "logs/probe.log",
    benchmark:
        "logs/probe.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=3000,
    run:
        run_stage("probe", log, threads)
