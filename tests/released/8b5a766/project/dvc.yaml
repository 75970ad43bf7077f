# Generated from the stage table and params.yaml by `todolite sync`. Do not edit.
stages:
  link:
    cmd: todolite sync
    outs: [.todolite/py.typed: {cache: false, persist: true}]
  ingest:
    cmd: todolite run ingest
    deps: [.todolite/stages/steps/ingest.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/corpus, .todolite/hashing.py, .todolite/starter/todos, .todolite/py.typed]
    params: [ingest, data]
    outs: [data/todos.parquet: {persist: true}, data/rejected.parquet: {persist: true}, stamps/ingest.json: {persist: true}]
  ngrams:
    cmd: todolite run ngrams
    deps: [.todolite/stages/steps/ngrams.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/syntax/ngrams.py, .todolite/syntax/sentences.py, .todolite/syntax/tagger.py, .todolite/corpus/files.py, .todolite/corpus/public.py, .todolite/corpus/normalise.py, .todolite/hashing.py, .todolite/py.typed]
    params: [ngrams, spacy, data]
    outs: [data/ngrams.parquet: {persist: true}, stamps/ngrams.json: {persist: true}]
  parse:
    cmd: todolite run parse
    deps: [data/todos.parquet, data/ngrams.parquet, .todolite/stages/steps/parse.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/syntax/parse, .todolite/syntax/ngrams.py, .todolite/syntax/tagger.py, .todolite/py.typed]
    params: [parse, spacy]
    outs: [data/parsed.parquet: {persist: true}, stamps/parse.json: {persist: true}]
  completions:
    cmd: todolite run completions
    deps: [data/todos.parquet, data/parsed.parquet, .todolite/stages/steps/completions.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/labels/completions, .todolite/syntax/parse/imperatives.py, .todolite/syntax/parse/verbs.yaml, .todolite/syntax/parse/dependencies.py, .todolite/model/hardware.py, .todolite/model/pretrained.py, .todolite/py.typed]
    params: [completions]
    outs: [data/completions.parquet: {persist: true}, stamps/completions.json: {persist: true}]
  teacher:
    cmd: todolite run teacher
    deps: [.todolite/stages/steps/teacher.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/labels/teacher, .todolite/starter/tuples, .todolite/corpus/files.py, .todolite/hashing.py, .todolite/model/hardware.py, .todolite/training/schedule.py, .todolite/training/loop.py, .todolite/training/processes.py, .todolite/training/resuming.py, .todolite/py.typed]
    params: [teacher, data]
    outs: [models/teacher: {persist: true}, stamps/teacher.json: {persist: true}]
  commonsense:
    cmd: todolite run commonsense
    deps: [data/completions.parquet, models/teacher, .todolite/stages/steps/commonsense.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/labels/commonsense, .todolite/labels/teacher/prompts.py, .todolite/labels/completions/completion.py, .todolite/hashing.py, .todolite/py.typed]
    params: [commonsense]
    outs: [data/commonsense.parquet: {persist: true}, stamps/commonsense.json: {persist: true}]
  frame_model:
    cmd: todolite run frame_model
    deps: [.todolite/stages/steps/frame_model.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/labels/framenet, .todolite/model/hardware.py, .todolite/model/pretrained.py, .todolite/py.typed]
    params: [frame_model]
    outs: [models/frames: {persist: true}, stamps/frame_model.json: {persist: true}]
  frames:
    cmd: todolite run frames
    deps: [data/completions.parquet, models/frames, .todolite/stages/steps/frames.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/labels/frames, .todolite/labels/framenet, .todolite/labels/completions/completion.py, .todolite/model/hardware.py, .todolite/model/pretrained.py, .todolite/py.typed]
    params: [frames, frame_model]
    outs: [data/frames.parquet: {persist: true}, stamps/frames.json: {persist: true}]
  elements:
    cmd: todolite run elements
    deps: [.todolite/stages/steps/elements.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/labels/elements.py, .todolite/labels/framenet/lexicon.py, .todolite/model/hardware.py, .todolite/model/pretrained.py, .todolite/py.typed]
    params: [encoder]
    outs: [data/frame_elements.parquet: {persist: true}, stamps/elements.json: {persist: true}]
  facets:
    cmd: todolite run facets
    deps: [data/completions.parquet, .todolite/stages/steps/facets.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/labels/facets, .todolite/starter/facets, .todolite/starter/labelled.tsv, .todolite/corpus, .todolite/hashing.py, .todolite/stages/steps/ingest.py, .todolite/py.typed]
    params: [facets, ingest, data]
    outs: [data/facets.parquet: {persist: true}, stamps/facets.json: {persist: true}]
  dataset:
    cmd: todolite run dataset
    deps: [data/todos.parquet, data/parsed.parquet, data/completions.parquet, data/commonsense.parquet, data/frames.parquet, .todolite/stages/steps/dataset.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/labels/dataset.py, .todolite/hashing.py, .todolite/py.typed]
    params: [dataset]
    outs: [data/dataset.parquet: {persist: true}, stamps/dataset.json: {persist: true}]
  train:
    cmd: todolite run train
    deps: [data/dataset.parquet, data/facets.parquet, data/frame_elements.parquet, .todolite/stages/steps/train.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/model, .todolite/training, .todolite/corpus/normalise.py, .todolite/labels/facets/vocabulary.py, .todolite/labels/facets/facets.yaml, .todolite/labels/facets/actions.yaml, .todolite/py.typed]
    params: [train, encoder]
    outs: [models/checkpoint: {persist: true}, reports/plots/losses.csv: {persist: true}, stamps/train.json: {persist: true}]
  export:
    cmd: todolite run export
    deps: [models/checkpoint, .todolite/stages/steps/export.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/inference, .todolite/model, .todolite/corpus/normalise.py, .todolite/evaluation/users.py, .todolite/starter/users/validation, .todolite/labels/facets/vocabulary.py, .todolite/labels/facets/facets.yaml, .todolite/labels/facets/actions.yaml, .todolite/py.typed]
    params: [export]
    outs: [models/encoder: {persist: true}, stamps/export.json: {persist: true}]
  distil:
    cmd: todolite run distil
    deps: [data/todos.parquet, data/facets.parquet, models/encoder, .todolite/stages/steps/distil.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/distillation, .todolite/training, .todolite/starter/users/validation, .todolite/evaluation, .todolite/corpus, .todolite/hashing.py, .todolite/starter/labelled.tsv, .todolite/inference, .todolite/model, .todolite/labels/facets/vocabulary.py, .todolite/labels/facets/facets.yaml, .todolite/labels/facets/actions.yaml, .todolite/py.typed]
    params: [distil]
    outs: [models/fast: {persist: true}, stamps/distil.json: {persist: true}]
  probe:
    cmd: todolite run probe
    deps: [models/encoder, models/fast, .todolite/stages/steps/probe.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/evaluation, .todolite/corpus, .todolite/hashing.py, .todolite/starter/labelled.tsv, .todolite/inference, .todolite/model, .todolite/report/scores.py, .todolite/report/terminal.py, .todolite/py.typed]
    params: [probe, encoder, data]
    outs: [reports/probes.parquet: {persist: true}, reports/metrics.json: {persist: true}, reports/plots/probes.csv: {persist: true}, models/probes.json: {persist: true}, stamps/probe.json: {persist: true}]
  audit:
    cmd: todolite run audit
    deps: [data/todos.parquet, data/ngrams.parquet, data/parsed.parquet, models/teacher, models/frames, .todolite/stages/steps/audit.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/audit, .todolite/syntax/parse, .todolite/syntax/ngrams.py, .todolite/syntax/tagger.py, .todolite/labels/completions, .todolite/labels/commonsense, .todolite/labels/teacher/prompts.py, .todolite/labels/frames, .todolite/labels/framenet, .todolite/corpus/public.py, .todolite/corpus/normalise.py, .todolite/hashing.py, .todolite/model/hardware.py, .todolite/model/pretrained.py, .todolite/stages/steps/parse.py, .todolite/stages/steps/completions.py, .todolite/stages/steps/frames.py, .todolite/py.typed]
    params: [audit, data, spacy, parse, completions, commonsense, frame_model, frames]
    outs: [reports/label_quality.parquet: {persist: true}, reports/completion_sample.parquet: {persist: true}, stamps/audit.json: {persist: true}]
  report:
    cmd: todolite run report
    deps: [data/todos.parquet, data/rejected.parquet, data/parsed.parquet, data/completions.parquet, data/commonsense.parquet, data/frames.parquet, data/frame_elements.parquet, data/facets.parquet, data/dataset.parquet, reports/label_quality.parquet, reports/probes.parquet, .todolite/stages/steps/report.py, .todolite/stages/artifacts.py, .todolite/store.py, .todolite/report, .todolite/stages/steps/measures.py, .todolite/evaluation, .todolite/corpus, .todolite/hashing.py, .todolite/starter/labelled.tsv, .todolite/inference, .todolite/model, .todolite/report/scores.py, .todolite/report/terminal.py, .todolite/labels/facets/vocabulary.py, .todolite/labels/facets/facets.yaml, .todolite/labels/facets/actions.yaml, .todolite/studies, .todolite/training, .todolite/starter/users, .todolite/stages/peers.py, .todolite/stages/variants.py, .todolite/stages/steps/probe.py, .todolite/labels/elements.py, .todolite/labels/framenet/lexicon.py, .todolite/stages/steps/baselines.py, 
        .todolite/stages/steps/commands.py, .todolite/stages/steps/analysis.py, .todolite/stages/steps/ablation.py, .todolite/stages/steps/finalists.py, .todolite/stages/steps/fine_tuning.py, .todolite/stages/steps/transfer.py, .todolite/transfer, .todolite/stages/transfer_files.py, .todolite/py.typed]
    params: [baselines, encoder, data, probe, commands, ablation, train, export, finalists, fine_tuning, transfer]
    outs: [reports/report.html: {persist: true}, stamps/report.json: {persist: true}]
metrics: [reports/metrics.json]
plots: [losses: {x: epoch, y: {reports/plots/losses.csv: [train, validation]}, title: Training loss}, probes: {template: bar_horizontal, x: score, y: {reports/plots/probes.csv: probe}, title: Probe scores}]
