# The paper's method and sizes. It wants millions of to-dos and a GPU.
encoder: {base: google-bert/bert-base-uncased}
ingest: {hold_out: [ms-latte, landes]}
ngrams: {nltk_corpora: [], depcc_files: 100, min_count: 100, shards: 100}
parse: {imperatives: false}
completions: {sources: [superstring, template], require_verb: false}
teacher: {checkpoint: mismayil/comet-bart-ai2, datasets: []}
commonsense: {as_events: false, max_tokens: 24, length_penalty: 1.0, filters: [none], task_kinds: false, wider_beams: 0, shards: 64}
frames: {back_off: []}
facets: {sources: []}
lists: {sources: []}
topic_teacher: {models: []}
dataset: {balance: sample}
train:
  task_weights: {need: 1.0, intent: 1.0, need_match: 0.0, intent_match: 0.0, facets: 0.0, topic: 0.0, lists: 0.0}
  encoder_dropout: true
  use_confidence: false
  verb_to_list: 0.0
  list_dropout: 0.0
  read_inbox: true
  special_tokens: all
  epochs: 15
  frozen_epochs: 5
  freeze_embeddings: false
  batch_size: 256
  accumulate: 8
  checkpoint_steps: 1000
  frozen_learning_rate: 0.001
  encoder_learning_rate: 0.00001
  head_learning_rate: 0.00001
export: {precision: fp32, intent: 1.0, topic: 0.0}  # BERT loses too much in int8
distil: {start: embeddings, vocabulary: 10000}  # fewer tokens, as each has twice the numbers
probe: {datasets: [landes, ms-latte, starter], protocol: paper, splits: 20, pairs: 25000}
