# Generated from the stage table and params.yaml by `todolite sync`. Do not edit.
stages:
  ingest:
    cmd: todolite run ingest
    deps:
    - pipeline/todolite/stages/steps/ingest.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/corpus
    - pipeline/todolite/hashing.py
    - pipeline/todolite/starter/todos
    params:
    - ingest
    - data
    outs:
    - data/todos.parquet:
        persist: true
    - data/rejected.parquet:
        persist: true
    - stamps/ingest.json:
        persist: true
  ngrams:
    cmd: todolite run ngrams
    deps:
    - pipeline/todolite/stages/steps/ngrams.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/syntax/ngrams.py
    - pipeline/todolite/syntax/sentences.py
    - pipeline/todolite/syntax/tagger.py
    - pipeline/todolite/corpus/files.py
    - pipeline/todolite/corpus/public.py
    - pipeline/todolite/corpus/normalise.py
    - pipeline/todolite/hashing.py
    params:
    - ngrams
    - spacy
    - data
    outs:
    - data/ngrams.parquet:
        persist: true
    - stamps/ngrams.json:
        persist: true
  parse:
    cmd: todolite run parse
    deps:
    - data/todos.parquet
    - data/ngrams.parquet
    - pipeline/todolite/stages/steps/parse.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/syntax/parse
    - pipeline/todolite/syntax/ngrams.py
    - pipeline/todolite/syntax/tagger.py
    params:
    - parse
    - spacy
    outs:
    - data/parsed.parquet:
        persist: true
    - stamps/parse.json:
        persist: true
  completions:
    cmd: todolite run completions
    deps:
    - data/todos.parquet
    - data/parsed.parquet
    - pipeline/todolite/stages/steps/completions.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/labels/completions
    - pipeline/todolite/syntax/parse/imperatives.py
    - pipeline/todolite/syntax/parse/verbs.yaml
    - pipeline/todolite/syntax/parse/dependencies.py
    - pipeline/todolite/model/hardware.py
    - pipeline/todolite/model/pretrained.py
    params:
    - completions
    outs:
    - data/completions.parquet:
        persist: true
    - stamps/completions.json:
        persist: true
  teacher:
    cmd: todolite run teacher
    deps:
    - pipeline/todolite/stages/steps/teacher.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/labels/teacher
    - pipeline/todolite/starter/tuples
    - pipeline/todolite/corpus/files.py
    - pipeline/todolite/hashing.py
    - pipeline/todolite/model/hardware.py
    - pipeline/todolite/training/schedule.py
    - pipeline/todolite/training/loop.py
    - pipeline/todolite/training/processes.py
    - pipeline/todolite/training/resuming.py
    params:
    - teacher
    - data
    outs:
    - models/teacher:
        persist: true
    - stamps/teacher.json:
        persist: true
  commonsense:
    cmd: todolite run commonsense
    deps:
    - data/completions.parquet
    - models/teacher
    - pipeline/todolite/stages/steps/commonsense.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/labels/commonsense
    - pipeline/todolite/labels/teacher/prompts.py
    - pipeline/todolite/labels/completions/completion.py
    - pipeline/todolite/hashing.py
    params:
    - commonsense
    outs:
    - data/commonsense.parquet:
        persist: true
    - stamps/commonsense.json:
        persist: true
  frame_model:
    cmd: todolite run frame_model
    deps:
    - pipeline/todolite/stages/steps/frame_model.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/labels/framenet
    - pipeline/todolite/model/hardware.py
    - pipeline/todolite/model/pretrained.py
    params:
    - frame_model
    outs:
    - models/frames:
        persist: true
    - stamps/frame_model.json:
        persist: true
  frames:
    cmd: todolite run frames
    deps:
    - data/completions.parquet
    - models/frames
    - pipeline/todolite/stages/steps/frames.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/labels/frames
    - pipeline/todolite/labels/framenet
    - pipeline/todolite/labels/completions/completion.py
    - pipeline/todolite/model/hardware.py
    - pipeline/todolite/model/pretrained.py
    params:
    - frames
    - frame_model
    outs:
    - data/frames.parquet:
        persist: true
    - stamps/frames.json:
        persist: true
  elements:
    cmd: todolite run elements
    deps:
    - pipeline/todolite/stages/steps/elements.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/labels/elements.py
    - pipeline/todolite/labels/framenet/lexicon.py
    - pipeline/todolite/model/hardware.py
    - pipeline/todolite/model/pretrained.py
    params:
    - encoder
    outs:
    - data/frame_elements.parquet:
        persist: true
    - stamps/elements.json:
        persist: true
  facets:
    cmd: todolite run facets
    deps:
    - data/completions.parquet
    - pipeline/todolite/stages/steps/facets.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/labels/facets
    - pipeline/todolite/starter/facets
    - pipeline/todolite/starter/labelled.tsv
    - pipeline/todolite/corpus
    - pipeline/todolite/hashing.py
    - pipeline/todolite/stages/steps/ingest.py
    params:
    - facets
    - ingest
    - data
    outs:
    - data/facets.parquet:
        persist: true
    - stamps/facets.json:
        persist: true
  dataset:
    cmd: todolite run dataset
    deps:
    - data/todos.parquet
    - data/parsed.parquet
    - data/completions.parquet
    - data/commonsense.parquet
    - data/frames.parquet
    - pipeline/todolite/stages/steps/dataset.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/labels/dataset.py
    - pipeline/todolite/hashing.py
    params:
    - dataset
    outs:
    - data/dataset.parquet:
        persist: true
    - stamps/dataset.json:
        persist: true
  train:
    cmd: todolite run train
    deps:
    - data/dataset.parquet
    - data/facets.parquet
    - data/frame_elements.parquet
    - pipeline/todolite/stages/steps/train.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/model
    - pipeline/todolite/training
    - pipeline/todolite/corpus/normalise.py
    - pipeline/todolite/labels/facets/vocabulary.py
    - pipeline/todolite/labels/facets/facets.yaml
    - pipeline/todolite/labels/facets/actions.yaml
    params:
    - train
    - encoder
    outs:
    - models/checkpoint:
        persist: true
    - reports/plots/losses.csv:
        persist: true
    - stamps/train.json:
        persist: true
  export:
    cmd: todolite run export
    deps:
    - models/checkpoint
    - pipeline/todolite/stages/steps/export.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/inference
    - pipeline/todolite/model
    - pipeline/todolite/corpus/normalise.py
    - pipeline/todolite/evaluation/users.py
    - pipeline/todolite/starter/users/validation
    - pipeline/todolite/labels/facets/vocabulary.py
    - pipeline/todolite/labels/facets/facets.yaml
    - pipeline/todolite/labels/facets/actions.yaml
    params:
    - export
    outs:
    - models/encoder:
        persist: true
    - stamps/export.json:
        persist: true
  distil:
    cmd: todolite run distil
    deps:
    - data/todos.parquet
    - data/facets.parquet
    - models/encoder
    - pipeline/todolite/stages/steps/distil.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/distillation
    - pipeline/todolite/training
    - pipeline/todolite/starter/users/validation
    - pipeline/todolite/evaluation
    - pipeline/todolite/corpus
    - pipeline/todolite/hashing.py
    - pipeline/todolite/starter/labelled.tsv
    - pipeline/todolite/inference
    - pipeline/todolite/model
    - pipeline/todolite/labels/facets/vocabulary.py
    - pipeline/todolite/labels/facets/facets.yaml
    - pipeline/todolite/labels/facets/actions.yaml
    params:
    - distil
    outs:
    - models/fast:
        persist: true
    - stamps/distil.json:
        persist: true
  probe:
    cmd: todolite run probe
    deps:
    - models/encoder
    - models/fast
    - pipeline/todolite/stages/steps/probe.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/evaluation
    - pipeline/todolite/corpus
    - pipeline/todolite/hashing.py
    - pipeline/todolite/starter/labelled.tsv
    - pipeline/todolite/inference
    - pipeline/todolite/model
    - pipeline/todolite/report/scores.py
    - pipeline/todolite/report/terminal.py
    params:
    - probe
    - encoder
    - data
    outs:
    - reports/probes.parquet:
        persist: true
    - reports/metrics.json:
        persist: true
    - reports/plots/probes.csv:
        persist: true
    - models/probes.json:
        persist: true
    - stamps/probe.json:
        persist: true
  audit:
    cmd: todolite run audit
    deps:
    - data/todos.parquet
    - data/ngrams.parquet
    - data/parsed.parquet
    - models/teacher
    - models/frames
    - pipeline/todolite/stages/steps/audit.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/audit
    - pipeline/todolite/syntax/parse
    - pipeline/todolite/syntax/ngrams.py
    - pipeline/todolite/syntax/tagger.py
    - pipeline/todolite/labels/completions
    - pipeline/todolite/labels/commonsense
    - pipeline/todolite/labels/teacher/prompts.py
    - pipeline/todolite/labels/frames
    - pipeline/todolite/labels/framenet
    - pipeline/todolite/corpus/public.py
    - pipeline/todolite/corpus/normalise.py
    - pipeline/todolite/hashing.py
    - pipeline/todolite/model/hardware.py
    - pipeline/todolite/model/pretrained.py
    - pipeline/todolite/stages/steps/parse.py
    - pipeline/todolite/stages/steps/completions.py
    - pipeline/todolite/stages/steps/frames.py
    params:
    - audit
    - data
    - spacy
    - parse
    - completions
    - commonsense
    - frame_model
    - frames
    outs:
    - reports/label_quality.parquet:
        persist: true
    - reports/completion_sample.parquet:
        persist: true
    - stamps/audit.json:
        persist: true
  report:
    cmd: todolite run report
    deps:
    - data/todos.parquet
    - data/rejected.parquet
    - data/parsed.parquet
    - data/completions.parquet
    - data/commonsense.parquet
    - data/frames.parquet
    - data/frame_elements.parquet
    - data/facets.parquet
    - data/dataset.parquet
    - reports/label_quality.parquet
    - reports/probes.parquet
    - pipeline/todolite/stages/steps/report.py
    - pipeline/todolite/stages/artifacts.py
    - pipeline/todolite/store.py
    - pipeline/todolite/report
    - pipeline/todolite/stages/steps/measures.py
    - pipeline/todolite/evaluation
    - pipeline/todolite/corpus
    - pipeline/todolite/hashing.py
    - pipeline/todolite/starter/labelled.tsv
    - pipeline/todolite/inference
    - pipeline/todolite/model
    - pipeline/todolite/report/scores.py
    - pipeline/todolite/report/terminal.py
    - pipeline/todolite/labels/facets/vocabulary.py
    - pipeline/todolite/labels/facets/facets.yaml
    - pipeline/todolite/labels/facets/actions.yaml
    - pipeline/todolite/studies
    - pipeline/todolite/training
    - pipeline/todolite/starter/users
    - pipeline/todolite/stages/peers.py
    - pipeline/todolite/stages/variants.py
    - pipeline/todolite/stages/steps/probe.py
    - pipeline/todolite/labels/elements.py
    - pipeline/todolite/labels/framenet/lexicon.py
    - pipeline/todolite/stages/steps/baselines.py
    - pipeline/todolite/stages/steps/commands.py
    - pipeline/todolite/stages/steps/analysis.py
    - pipeline/todolite/stages/steps/ablation.py
    - pipeline/todolite/stages/steps/finalists.py
    - pipeline/todolite/stages/steps/fine_tuning.py
    - pipeline/todolite/stages/steps/transfer.py
    - pipeline/todolite/transfer
    - pipeline/todolite/stages/transfer_files.py
    params:
    - baselines
    - encoder
    - data
    - probe
    - commands
    - ablation
    - train
    - export
    - finalists
    - fine_tuning
    - transfer
    outs:
    - reports/report.html:
        persist: true
    - stamps/report.json:
        persist: true
metrics:
- reports/metrics.json
plots:
- losses:
    x: epoch
    y:
      reports/plots/losses.csv:
      - train
      - validation
    title: Training loss
- probes:
    template: bar_horizontal
    x: score
    y:
      reports/plots/probes.csv: probe
    title: Probe scores
