# todolite's stamps decide what is stale, so Snakemake's own bookkeeping is off.
rerun-triggers: mtime
drop-metadata: true
ignore-incomplete: true
# Each job is already a process of its own.
force-use-threads: true
