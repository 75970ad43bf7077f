rule train:
    """Train the encoder and the intent extractor on the weak labels."""
    input:
        artifacts(
            "data/dataset.parquet",
            "data/facets.parquet",
            "data/frame_elements.parquet",
            "data/topics.parquet",
            "data/lists.parquet",
        ),
        if_stale("train"),
    output:
        update(directory("models/checkpoint")),
        update(directory("models/checkpoint_before_lists")),
        update("reports/plots/losses.csv"),
        update("reports/plots/task_losses.csv"),
    params:
        train=PARAMS.train,
        encoder=PARAMS.encoder,
        force=if_forced("train"),
    log:
        "logs/train.log",
    benchmark:
        "logs/train.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    conda:
        CONDA_ENV
    shell:
        "todolite run train --log {log} {params.force}"


rule export:
    """Write the encoder that users load, and its rival: the same encoder before it learnt their lists."""
    input:
        artifacts(
            "data/filings.parquet",
            "data/held_out.parquet",
            "data/lists.parquet",
            "models/checkpoint",
            "models/checkpoint_before_lists",
        ),
        if_stale("export"),
    output:
        update(directory("models/encoder")),
        update(directory("models/before_lists")),
    params:
        export=PARAMS.export,
        force=if_forced("export"),
    log:
        "logs/export.log",
    benchmark:
        "logs/export.tsv"
    threads: 2
    resources:
        mem_mb=3000,
    conda:
        CONDA_ENV
    shell:
        "todolite run export --log {log} {params.force}"


rule distil:
    """Teach a bag of words to give the encoder's vectors."""
    input:
        artifacts(
            "data/todos.parquet",
            "data/held_out.parquet",
            "data/facets.parquet",
            "data/topics.parquet",
            "models/encoder",
        ),
        if_stale("distil"),
    output:
        update(directory("models/fast")),
    params:
        distil=PARAMS.distil,
        force=if_forced("distil"),
    log:
        "logs/distil.log",
    benchmark:
        "logs/distil.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=3000,
    conda:
        CONDA_ENV
    shell:
        "todolite run distil --log {log} {params.force}"


rule probe:
    """Score the encoder and its baselines on labelled to-dos."""
    input:
        artifacts("models/encoder", "models/before_lists", "models/fast", "data/facets.parquet"),
        if_stale("probe"),
    output:
        update("reports/probes.parquet"),
        update("reports/metrics.json"),
        update("reports/plots/probes.csv"),
        update("models/probes.json"),
        update("reports/facet_scores.parquet"),
    params:
        probe=PARAMS.probe,
        facets=PARAMS.facets,
        encoder=PARAMS.encoder,
        ingest=PARAMS.ingest,
        data=PARAMS.data,
        force=if_forced("probe"),
    log:
        "logs/probe.log",
    benchmark:
        "logs/probe.tsv"
    threads: HALF_THE_CORES
    resources:
        mem_mb=3000,
    conda:
        CONDA_ENV
    shell:
        "todolite run probe --log {log} {params.force}"
