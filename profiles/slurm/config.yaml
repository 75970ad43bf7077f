# snakemake --profile profiles/slurm, after pip install 'todolite[slurm]' (docs/scaling.md).
# The sizes are for the paper's scale. Add your site's slurm_account and slurm_partition to default-resources.
# Each rule that runs a neural model has a GPU, which `device: cuda` insists on.
# On a cluster without GPUs, delete each `gpu`, and give those rules more time.
executor: slurm
jobs: 100
latency-wait: 60
# In minutes. Slurm would otherwise be free to spread a job's GPUs over several nodes.
default-resources: {runtime: 30, nodes: 1}
set-resources:
  ingest: {mem_mb: 6000}
  ngrams_shard: {mem_mb: 4000, runtime: 720}
  ngrams: {mem_mb: 6000, runtime: 240}
  parse: {mem_mb: 8000, runtime: 120}
  llm: {mem_mb: 4000, runtime: 720}
  completions: {mem_mb: 8000, runtime: 120, gpu: 1}
  teacher: {mem_mb: 8000, runtime: 60, gpu: 1}
  commonsense_shard: {mem_mb: 8000, runtime: 240, gpu: 1}
  commonsense: {mem_mb: 6000}
  frame_model: {mem_mb: 6000, gpu: 1}
  frames: {mem_mb: 8000, runtime: 240, gpu: 1}
  elements: {mem_mb: 4000, gpu: 1}
  facets: {mem_mb: 6000}
  hold_out: {mem_mb: 6000}
  lists: {mem_mb: 6000}
  topic_teacher: {mem_mb: 6000, runtime: 60, gpu: 1}
  topics: {mem_mb: 6000, runtime: 60, gpu: 1}
  dataset: {mem_mb: 6000}
  train: {mem_mb: 16000, runtime: 240, gpu: 1}  # with more GPUs, it starts a process for each
  export: {mem_mb: 6000}
  distil: {mem_mb: 6000, runtime: 60, gpu: 1}
  probe: {mem_mb: 8000, runtime: 240, gpu: 1}
  evaluate: {mem_mb: 6000, runtime: 60, gpu: 1}
  audit: {mem_mb: 16000, runtime: 120, gpu: 1}
  report: {mem_mb: 8000, runtime: 120}
  measures: {mem_mb: 8000, runtime: 120, gpu: 1}
  baselines: {mem_mb: 8000, runtime: 720, gpu: 1}
  commands: {mem_mb: 8000, runtime: 60, gpu: 1}
  analysis: {mem_mb: 8000, runtime: 60, gpu: 1}
  ablation: {mem_mb: 16000, runtime: 1440, gpu: 1}
  finalists: {mem_mb: 16000, runtime: 1440, gpu: 1}
  fine_tuning: {mem_mb: 8000, runtime: 120, gpu: 1}
  transfer: {mem_mb: 12000, runtime: 120}
# Rules that use every core ask for as many as the submitting machine has, up to this.
max-threads: 8
