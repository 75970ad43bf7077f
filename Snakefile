from todolite.stages.paths import RULES


include: RULES / "pipeline.smk"


rule all:
    """The trained encoder and its scores."""
    default_target: True
    input:
        DEFAULT_TARGETS,
