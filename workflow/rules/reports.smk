rule evaluate:
    """Score the encoders and their rivals on to-dos that nothing was trained on, and say which to ship."""
    input:
        artifacts(
            "data/filings.parquet",
            "data/held_out.parquet",
            "models/encoder",
            "models/before_lists",
            "models/fast",
        ),
        if_stale("evaluate"),
    output:
        update("reports/list_scores.parquet"),
        update("reports/verdict.json"),
    params:
        evaluate=PARAMS.evaluate,
        encoder=PARAMS.encoder,
        ingest=PARAMS.ingest,
        force=if_forced("evaluate"),
    log:
        "logs/evaluate.log",
    benchmark:
        "logs/evaluate.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=3000,
    conda:
        CONDA_ENV
    shell:
        "todolite run evaluate --log {log} {params.force}"


rule audit:
    """Measure how right the weak labels are."""
    input:
        artifacts(
            "data/todos.parquet",
            "data/ngrams.parquet",
            "data/parsed.parquet",
            "models/teacher",
            "models/frames",
        ),
        if_stale("audit"),
    output:
        update("reports/label_quality.parquet"),
        update("reports/completion_sample.parquet"),
    params:
        audit=PARAMS.audit,
        data=PARAMS.data,
        spacy=PARAMS.spacy,
        parse=PARAMS.parse,
        completions=PARAMS.completions,
        commonsense=PARAMS.commonsense,
        frame_model=PARAMS.frame_model,
        frames=PARAMS.frames,
        force=if_forced("audit"),
    log:
        "logs/audit.log",
    benchmark:
        "logs/audit.tsv"
    threads: ALL_CORES if PARAMS.audit.measures else 1
    resources:
        mem_mb=4000,
    conda:
        CONDA_ENV
    shell:
        "todolite run audit --log {log} {params.force}"


rule report:
    """Write the page that shows the corpus, its labels and the scores."""
    input:
        artifacts(
            "data/todos.parquet",
            "data/rejected.parquet",
            "data/held_out.parquet",
            "data/parsed.parquet",
            "data/completions.parquet",
            "data/commonsense.parquet",
            "data/frames.parquet",
            "data/facets.parquet",
            "data/lists.parquet",
            "data/topics.parquet",
            "data/frame_elements.parquet",
            "data/dataset.parquet",
            "data/judged_completions.parquet",
            "data/judged_commonsense.parquet",
            "data/judged_frames.parquet",
            "data/judged_facets.parquet",
            "reports/completion_sample.parquet",
            "data/llm_labels.parquet",
            "reports/label_quality.parquet",
            "reports/probes.parquet",
            "reports/list_scores.parquet",
            "reports/facet_scores.parquet",
            "reports/verdict.json",
            "reports/plots/task_losses.csv",
            "models/checkpoint",
            "models/frames",
        ),
        if_stale("report"),
    output:
        update("reports/report.html"),
    params:
        force=if_forced("report"),
    log:
        "logs/report.log",
    benchmark:
        "logs/report.tsv"
    threads: 1
    resources:
        mem_mb=4000,
    conda:
        CONDA_ENV
    shell:
        "todolite run report --log {log} {params.force} > /dev/null"  # the scores are printed when the run ends
