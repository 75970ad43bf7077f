rule studies:
    """Every study of to-dos. This takes hours on a CPU."""
    input:
        STUDY_TARGETS,


rule measures:
    """Score the encoder and every baseline on the six measures."""
    input:
        inputs("measures"),
    output:
        outputs("measures"),
    log:
        "logs/measures.log",
    benchmark:
        "logs/measures.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=6000,
    run:
        run_stage("measures", log, threads)


rule baselines:
    """Probe every baseline under the paper's protocol, and test the differences."""
    input:
        inputs("baselines"),
    output:
        outputs("baselines"),
    log:
        "logs/baselines.log",
    benchmark:
        "logs/baselines.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=6000,
    run:
        run_stage("baselines", log, threads)


rule commands:
    """Measure search, duplicates and list suggestion against their peers."""
    input:
        inputs("commands"),
    output:
        outputs("commands"),
    log:
        "logs/commands.log",
    benchmark:
        "logs/commands.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    run:
        run_stage("commands", log, threads)


rule analysis:
    """Weigh the list names, and draw the t-SNE picture."""
    input:
        inputs("analysis"),
    output:
        outputs("analysis"),
    log:
        "logs/analysis.log",
    benchmark:
        "logs/analysis.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=6000,
    run:
        run_stage("analysis", log, threads)


rule ablation:
    """Train each variant, and score it on validation data."""
    input:
        inputs("ablation"),
    output:
        outputs("ablation"),
    log:
        "logs/ablation.log",
    benchmark:
        "logs/ablation.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    run:
        run_stage("ablation", log, threads)


rule finalists:
    """Train each finalist, and score it on test data."""
    input:
        inputs("finalists"),
    output:
        outputs("finalists"),
    log:
        "logs/finalists.log",
    benchmark:
        "logs/finalists.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=8000,
    run:
        run_stage("finalists", log, threads)


rule fine_tuning:
    """Fine-tune the base encoder on each task's labels."""
    input:
        inputs("fine_tuning"),
    output:
        outputs("fine_tuning"),
    log:
        "logs/fine_tuning.log",
    benchmark:
        "logs/fine_tuning.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    run:
        run_stage("fine_tuning", log, threads)


rule transfer:
    """Rerun Bag-of-Words Transfer on two-sequence tables."""
    input:
        inputs("transfer"),
    output:
        outputs("transfer"),
    log:
        "logs/transfer.log",
    benchmark:
        "logs/transfer.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=6000,
    run:
        run_stage("transfer", log, threads)
