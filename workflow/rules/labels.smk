rule llm:
    """Have a language model label the commonest to-dos, if the user has named an endpoint."""
    input:
        artifacts("data/todos.parquet", "data/held_out.parquet", "data/filings.parquet"),
        if_stale("llm"),
    output:
        update("data/llm_labels.parquet"),
    params:
        llm=PARAMS.llm,
        languages=PARAMS.languages,
        ingest=PARAMS.ingest,
        force=if_forced("llm"),
    log:
        "logs/llm.log",
    benchmark:
        "logs/llm.tsv"
    threads: 1
    resources:
        mem_mb=1000,
    conda:
        CONDA_ENV
    shell:
        "todolite run llm --log {log} {params.force}"


rule completions:
    """Expand each to-do into the longer ones that it could stand for."""
    input:
        artifacts(
            "data/todos.parquet", "data/parsed.parquet", "data/held_out.parquet", "data/llm_labels.parquet"
        ),
        if_stale("completions"),
    output:
        update("data/completions.parquet"),
        update("data/judged_completions.parquet"),
    params:
        completions=PARAMS.completions,
        corrections=PARAMS.corrections,
        llm=PARAMS.llm,
        force=if_forced("completions"),
    log:
        "logs/completions.log",
    benchmark:
        "logs/completions.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run completions --log {log} {params.force}"


rule teacher:
    """Fine-tune COMET, or convert a published checkpoint."""
    input:
        if_stale("teacher"),
    output:
        update(directory("models/teacher")),
    params:
        teacher=PARAMS.teacher,
        data=PARAMS.data,
        force=if_forced("teacher"),
    log:
        "logs/teacher.log",
    benchmark:
        "logs/teacher.tsv"
    threads: ALL_CORES
    resources:
        mem_mb=4000,
    conda:
        CONDA_ENV
    shell:
        "todolite run teacher --log {log} {params.force}"


rule commonsense_shard:
    """Generate prerequisites and goals for one share of the completions."""
    input:
        artifacts("data/completions.parquet", "models/teacher", "data/llm_labels.parquet"),
        if_stale("commonsense"),
    output:
        update("work/commonsense/{shard}.parquet"),
    params:
        commonsense=PARAMS.commonsense,
        corrections=PARAMS.corrections,
        force=if_forced("commonsense"),
    log:
        "logs/commonsense-{shard}.log",
    benchmark:
        "logs/commonsense-{shard}.tsv"
    # With GPUs, the cores are divided so that one shard runs on each.
    threads: max(1, ALL_CORES // PIPELINE["commonsense"].shards.at_once())
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run commonsense --shard {wildcards.shard} --log {log} {params.force}"


rule commonsense:
    """Gather the shards."""
    input:
        artifacts("data/completions.parquet", "models/teacher", "data/llm_labels.parquet"),
        shards("commonsense"),
        if_stale("commonsense"),
    output:
        update("data/commonsense.parquet"),
        update("data/judged_commonsense.parquet"),
    params:
        commonsense=PARAMS.commonsense,
        corrections=PARAMS.corrections,
        force=if_forced("commonsense"),
    log:
        "logs/commonsense.log",
    benchmark:
        "logs/commonsense.tsv"
    threads: 1
    resources:
        mem_mb=1000,
    conda:
        CONDA_ENV
    shell:
        "todolite run commonsense --gather --log {log} {params.force}"


rule frame_model:
    """Train the frame identifier on FrameNet's annotations."""
    input:
        if_stale("frame_model"),
    output:
        update(directory("models/frames")),
    params:
        frame_model=PARAMS.frame_model,
        force=if_forced("frame_model"),
    log:
        "logs/frame_model.log",
    benchmark:
        "logs/frame_model.tsv"
    threads: HALF_THE_CORES
    resources:
        mem_mb=3000,
    conda:
        CONDA_ENV
    shell:
        "todolite run frame_model --log {log} {params.force}"


rule frames:
    """Find the Event frames in each completion."""
    input:
        artifacts("data/completions.parquet", "models/frames"),
        if_stale("frames"),
    output:
        update("data/frames.parquet"),
        update("data/judged_frames.parquet"),
    params:
        frames=PARAMS.frames,
        frame_model=PARAMS.frame_model,
        corrections=PARAMS.corrections,
        force=if_forced("frames"),
    log:
        "logs/frames.log",
    benchmark:
        "logs/frames.tsv"
    threads: HALF_THE_CORES
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run frames --log {log} {params.force}"


rule elements:
    """Weight the frame elements and embed their definitions."""
    input:
        if_stale("elements"),
    output:
        update("data/frame_elements.parquet"),
    params:
        encoder=PARAMS.encoder,
        force=if_forced("elements"),
    log:
        "logs/elements.log",
    benchmark:
        "logs/elements.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run elements --log {log} {params.force}"


rule facets:
    """Label actions, settings, places and times."""
    input:
        artifacts(
            "data/todos.parquet",
            "data/completions.parquet",
            "data/held_out.parquet",
            "data/llm_labels.parquet",
        ),
        if_stale("facets"),
    output:
        update("data/facets.parquet"),
        update("data/judged_facets.parquet"),
    params:
        facets=PARAMS.facets,
        corrections=PARAMS.corrections,
        parse=PARAMS.parse,
        ingest=PARAMS.ingest,
        data=PARAMS.data,
        force=if_forced("facets"),
    log:
        "logs/facets.log",
    benchmark:
        "logs/facets.tsv"
    threads: 1
    resources:
        mem_mb=1000,
    conda:
        CONDA_ENV
    shell:
        "todolite run facets --log {log} {params.force}"


rule lists:
    """Label the to-dos that an owner files together."""
    input:
        artifacts("data/filings.parquet", "data/held_out.parquet"),
        if_stale("lists"),
    output:
        update("data/lists.parquet"),
    params:
        lists=PARAMS.lists,
        ingest=PARAMS.ingest,
        data=PARAMS.data,
        force=if_forced("lists"),
    log:
        "logs/lists.log",
    benchmark:
        "logs/lists.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run lists --log {log} {params.force}"


rule topic_teacher:
    """Have larger encoders say what the general texts are about."""
    input:
        if_stale("topic_teacher"),
    output:
        update(directory("models/topics")),
    params:
        topic_teacher=PARAMS.topic_teacher,
        force=if_forced("topic_teacher"),
    log:
        "logs/topic_teacher.log",
    benchmark:
        "logs/topic_teacher.tsv"
    priority: 2  # the longest, so that the others run beside it
    threads: HALF_THE_CORES
    resources:
        mem_mb=3000,
    conda:
        CONDA_ENV
    shell:
        "todolite run topic_teacher --log {log} {params.force}"


rule topics:
    """Label the corpus's texts with their topics."""
    input:
        artifacts("data/todos.parquet", "data/held_out.parquet", "models/topics"),
        if_stale("topics"),
    output:
        update("data/topics.parquet"),
    params:
        topics=PARAMS.topics,
        topic_teacher=PARAMS.topic_teacher,
        ingest=PARAMS.ingest,
        data=PARAMS.data,
        languages=PARAMS.languages,
        force=if_forced("topics"),
    log:
        "logs/topics.log",
    benchmark:
        "logs/topics.tsv"
    priority: 2
    threads: HALF_THE_CORES
    resources:
        mem_mb=3000,
    conda:
        CONDA_ENV
    shell:
        "todolite run topics --log {log} {params.force}"


rule dataset:
    """Join the labels, balance them and split."""
    input:
        artifacts(
            "data/todos.parquet",
            "data/parsed.parquet",
            "data/completions.parquet",
            "data/commonsense.parquet",
            "data/frames.parquet",
            "data/held_out.parquet",
            "data/judged_commonsense.parquet",
            "data/judged_frames.parquet",
        ),
        if_stale("dataset"),
    output:
        update("data/dataset.parquet"),
    params:
        dataset=PARAMS.dataset,
        force=if_forced("dataset"),
    log:
        "logs/dataset.log",
    benchmark:
        "logs/dataset.tsv"
    threads: 1
    resources:
        mem_mb=2000,
    conda:
        CONDA_ENV
    shell:
        "todolite run dataset --log {log} {params.force}"
