# Every setting of the pipeline. Editing one reruns the stages that read it, and their descendants.
# Paths are relative to this file.

# Public data sets (docs/data.md).
data:
  folder: null  # read them from this folder; null downloads them from their publishers

spacy:
  model: en_core_web_lg  # a model name or a folder

# The pretrained encoder that LITE tunes: any BERT- or RoBERTa-like hub id or folder.
encoder:
  base: sentence-transformers/all-MiniLM-L6-v2
  max_tokens: 48  # of a description and its list name together; the rest is cut

ingest:
  files: []  # your to-dos: CSV, TSV, JSON Lines, Parquet or plain lines, or folders of them
  datasets: [starter]  # starter, ms-latte (its training part), complex-tasks
  hold_out: []  # drop to-dos that are also test or validation rows of: ms-latte, landes
  description_column: null  # null finds it by its usual names
  list_column: null
  max_words: 20  # longer descriptions are set aside
  sample: null  # keep only this many to-dos, for a trial run

# The text whose token/tag frequencies correct the tagger.
ngrams:
  nltk_corpora: [masc_tagged, webtext]  # also: brown, reuters
  text_files: []  # UTF-8, one sentence a line
  complex_tasks: false  # the imperative steps of the complex-tasks data set
  depcc_files: 0  # how many of DepCC's files to read
  depcc_url: http://ltdata1.informatik.uni-hamburg.de/depcc/corpus/parsed/part-m-{index:05d}.gz  # or a path
  max_sentences: null  # per corpus or file
  min_count: 2  # rarer tokens become <oov>
  shards: 2

parse:
  ngram_correction: true
  tagger_trust: 4.0  # the log-frequency lead that another tag needs to replace the tagger's
  imperatives: true  # then re-tag the opening verb from a lexicon of to-do verbs

completions:
  # The first two are the paper's (docs/labels.md).
  sources: [superstring, template, list_kind, list_verb, action_noun, head_noun, wordnet, neighbours, list_default]
  max_superstrings: 5
  require_verb: true  # false also accepts super-strings such as "almond milk" for "milk"
  neighbour_encoder: sentence-transformers/all-MiniLM-L6-v2
  min_neighbour_confidence: 0.4

# The COMET model that writes prerequisites (xNeed) and goals (xIntent).
teacher:
  checkpoint: null  # a published COMET-BART, by hub id or folder; null fine-tunes `base` on tuples
  base: google/flan-t5-small
  files: []  # your tuples: head, relation and tail, tab-separated, no header
  datasets: [starter]  # starter, atomic
  max_tuples: null  # per file or data set
  epochs: 2
  batch_size: 48
  learning_rate: 0.001
  seed: 0

commonsense:
  beams: 3
  top: 3
  max_tokens: 16
  filters: [none, echo, rewording]  # the kinds of answer to drop
  wider_beams: 8  # ask again with this many beams if no answer is left; 0 does not
  shards: 2

# The classifier that picks a word's FrameNet frame from its context.
frame_model:
  encoder: sentence-transformers/all-MiniLM-L6-v2
  max_documents: null  # of FrameNet's annotated full texts
  exemplars: 4  # example sentences per sense of an ambiguous verb
  epochs: 8
  seed: 0

frames:
  back_off: [verb_table, event_sense, wordnet]  # for a main verb with no frame under Event

dataset:
  balance: weight  # specified and under-specified to-dos count equally: by `weight`, or by `sample`
  max_examples: 2000000
  validation_share: 0.05
  max_validation: 3459
  seed: 0

train:
  heads: 12  # of the intent extractor; must divide the encoder's width
  dropout: 0.1
  label_smoothing: 0.1
  task_weights: {completion: 1.0, need: 1.0, intent: 1.0, elements: 1.0}  # 0 switches a task off
  use_confidence: true  # draw completions, and weight to-dos, by their confidence
  epochs: 4
  frozen_epochs: 1  # the first epochs train the extractor and heads alone
  freeze_embeddings: true  # keep the word embeddings fixed throughout
  batch_size: 64
  accumulate: 1  # batches per optimiser step
  encoder_learning_rate: 0.0001
  head_learning_rate: 0.001
  weight_decay: 0.01
  warmup: 0.02  # share of the steps
  clip_norm: 1.0
  patience: 3  # epochs without a better validation loss
  seed: 0

probe:
  datasets: [starter]  # starter, ms-latte, landes
  tables: []  # your labels, such as {file: labelled.csv, labels: [priority, team]}
  splits: 20
  pairs: 1000  # per split, for CoLoc and CoTim
  seed: 0

# Measure the weak labels. All but `frames` read public data.
audit:
  measures: []  # verbs, completions, teacher, frames
