rule audit:
    """Measure how right the weak labels are."""
    input:
        inputs("audit"),
    output:
        outputs("audit"),
    log:
        "logs/audit.log",
    benchmark:
        "logs/audit.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    run:
        run_stage("audit", log, threads)


rule report:
    """Write the page that shows the corpus, its labels and the scores."""
    input:
        inputs("report"),
    output:
        outputs("report"),
    log:
        "logs/report.log",
    benchmark:
        "logs/report.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    run:
        run_stage("report", log, threads)
