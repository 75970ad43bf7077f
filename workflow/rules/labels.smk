rule completions:
    """Expand each to-do into the longer ones that it could stand for."""
    input:
        inputs("completions"),
    output:
        outputs("completions"),
    log:
        "logs/completions.log",
    benchmark:
        "logs/completions.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    run:
        run_stage("completions", log, threads)


rule teacher:
    """Fine-tune COMET, or convert a published checkpoint."""
    input:
        inputs("teacher"),
    output:
        outputs("teacher"),
    log:
        "logs/teacher.log",
    benchmark:
        "logs/teacher.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    run:
        run_stage("teacher", log, threads)


rule commonsense_shard:
    """Generate prerequisites and goals for one share of the completions."""
    input:
        shard_inputs("commonsense"),
    output:
        shard_output("commonsense"),
    log:
        "logs/commonsense-{shard}.log",
    benchmark:
        "logs/commonsense-{shard}.tsv"
    # With GPUs, the cores are divided so that one shard runs on each.
    threads: max(1, ALL_CORES // STAGES["commonsense"].shards_at_once())
    resources:
        mem_mb=2000,
    run:
        run_stage("commonsense", log, threads, wildcards.shard)


rule commonsense:
    """Gather the shards."""
    input:
        inputs("commonsense"),
    output:
        outputs("commonsense"),
    log:
        "logs/commonsense.log",
    benchmark:
        "logs/commonsense.tsv"
    threads: 1
    resources:
        mem_mb=1000,
    run:
        run_stage("commonsense", log, threads)


rule frame_model:
    """Train the frame identifier on FrameNet's annotations."""
    input:
        inputs("frame_model"),
    output:
        outputs("frame_model"),
    log:
        "logs/frame_model.log",
    benchmark:
        "logs/frame_model.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=3000,
    run:
        run_stage("frame_model", log, threads)


rule frames:
    """Find the Event frames in each completion."""
    input:
        inputs("frames"),
    output:
        outputs("frames"),
    log:
        "logs/frames.log",
    benchmark:
        "logs/frames.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=2000,
    run:
        run_stage("frames", log, threads)


rule elements:
    """Weight the frame elements and embed their definitions."""
    input:
        inputs("elements"),
    output:
        outputs("elements"),
    log:
        "logs/elements.log",
    benchmark:
        "logs/elements.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    run:
        run_stage("elements", log, threads)


rule facets:
    """Label actions, settings, places and times."""
    input:
        inputs("facets"),
    output:
        outputs("facets"),
    log:
        "logs/facets.log",
    benchmark:
        "logs/facets.tsv"
    threads: 1
    resources:
        mem_mb=1000,
    run:
        run_stage("facets", log, threads)


rule dataset:
    """Join the labels, balance them and split."""
    input:
        inputs("dataset"),
    output:
        outputs("dataset"),
    log:
        "logs/dataset.log",
    benchmark:
        "logs/dataset.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    run:
        run_stage("dataset", log, threads)
