rule studies:
    """Every study of to-dos. This takes hours on a CPU."""
    input:
        targets("studies"),


rule measures:
    """Score the encoder and every baseline on the six measures."""
    input:
        artifacts("data/todos.parquet", "models/encoder", "models/fast"),
        if_stale("measures"),
    output:
        update("reports/measures.parquet"),
        update("reports/speeds.parquet"),
    params:
        baselines=PARAMS.baselines,
        encoder=PARAMS.encoder,
        data=PARAMS.data,
        force=if_forced("measures"),
    log:
        "logs/measures.log",
    benchmark:
        "logs/measures.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=6000,
    conda:
        CONDA_ENV
    shell:
        "todolite run measures --log {log} {params.force}"


rule baselines:
    """Probe every baseline under the paper's protocol, and test the differences."""
    input:
        artifacts("data/todos.parquet", "models/encoder", "models/fast"),
        if_stale("baselines"),
    output:
        update("reports/baselines.parquet"),
    params:
        baselines=PARAMS.baselines,
        probe=PARAMS.probe,
        encoder=PARAMS.encoder,
        data=PARAMS.data,
        ingest=PARAMS.ingest,
        force=if_forced("baselines"),
    log:
        "logs/baselines.log",
    benchmark:
        "logs/baselines.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=6000,
    conda:
        CONDA_ENV
    shell:
        "todolite run baselines --log {log} {params.force}"


rule commands:
    """Measure search, duplicates and list suggestion against their peers."""
    input:
        artifacts("data/todos.parquet", "models/encoder", "models/fast"),
        if_stale("commands"),
    output:
        update("reports/commands.parquet"),
    params:
        commands=PARAMS.commands,
        encoder=PARAMS.encoder,
        data=PARAMS.data,
        force=if_forced("commands"),
    log:
        "logs/commands.log",
    benchmark:
        "logs/commands.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    conda:
        CONDA_ENV
    shell:
        "todolite run commands --log {log} {params.force}"


rule analysis:
    """Weigh the list names, and draw the t-SNE plot."""
    input:
        artifacts("data/todos.parquet", "models/checkpoint", "models/encoder"),
        if_stale("analysis"),
    output:
        update("reports/attention.parquet"),
        update("reports/picture.parquet"),
    params:
        baselines=PARAMS.baselines,
        encoder=PARAMS.encoder,
        force=if_forced("analysis"),
    log:
        "logs/analysis.log",
    benchmark:
        "logs/analysis.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=6000,
    conda:
        CONDA_ENV
    shell:
        "todolite run analysis --log {log} {params.force}"


rule ablation:
    """Train each variant, and score it on validation data."""
    input:
        artifacts(
            "data/dataset.parquet",
            "data/facets.parquet",
            "data/frame_elements.parquet",
            "data/topics.parquet",
            "data/lists.parquet",
            "models/checkpoint",
            "data/filings.parquet",
            "data/held_out.parquet",
        ),
        if_stale("ablation"),
    output:
        update("reports/ablation.parquet"),
    params:
        ablation=PARAMS.ablation,
        encoder=PARAMS.encoder,
        train=PARAMS.train,
        export=PARAMS.export,
        evaluate=PARAMS.evaluate,
        data=PARAMS.data,
        force=if_forced("ablation"),
    log:
        "logs/ablation.log",
    benchmark:
        "logs/ablation.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    conda:
        CONDA_ENV
    shell:
        "todolite run ablation --log {log} {params.force}"


rule finalists:
    """Train each finalist, and score it on test data."""
    input:
        artifacts(
            "data/dataset.parquet",
            "data/facets.parquet",
            "data/frame_elements.parquet",
            "data/topics.parquet",
            "data/lists.parquet",
            "models/checkpoint",
        ),
        if_stale("finalists"),
    output:
        update("reports/finalists.parquet"),
    params:
        finalists=PARAMS.finalists,
        probe=PARAMS.probe,
        encoder=PARAMS.encoder,
        train=PARAMS.train,
        export=PARAMS.export,
        data=PARAMS.data,
        force=if_forced("finalists"),
    log:
        "logs/finalists.log",
    benchmark:
        "logs/finalists.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=8000,
    conda:
        CONDA_ENV
    shell:
        "todolite run finalists --log {log} {params.force}"


rule fine_tuning:
    """Fine-tune the base encoder on each task's labels."""
    input:
        if_stale("fine_tuning"),
    output:
        update("reports/fine_tuning.parquet"),
    params:
        fine_tuning=PARAMS.fine_tuning,
        probe=PARAMS.probe,
        encoder=PARAMS.encoder,
        data=PARAMS.data,
        ingest=PARAMS.ingest,
        force=if_forced("fine_tuning"),
    log:
        "logs/fine_tuning.log",
    benchmark:
        "logs/fine_tuning.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    conda:
        CONDA_ENV
    shell:
        "todolite run fine_tuning --log {log} {params.force}"


rule transfer:
    """Rerun Bag-of-Words Transfer on two-sequence tables."""
    input:
        if_stale("transfer"),
    output:
        update("reports/transfer.parquet"),
        update("reports/epoch_times.parquet"),
    params:
        transfer=PARAMS.transfer,
        data=PARAMS.data,
        force=if_forced("transfer"),
    log:
        "logs/transfer.log",
    benchmark:
        "logs/transfer.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=6000,
    conda:
        CONDA_ENV
    shell:
        "todolite run transfer --log {log} {params.force}"
