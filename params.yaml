# Every setting of the pipeline. Editing one reruns the stages that read it, and their descendants.
# Paths are relative to this file.

# auto takes a GPU that passes a trial, and says what it chose. Changing this reruns nothing.
device: auto  # or cpu, or cuda

# Public data sets (docs/data.md).
data:
  folder: null  # read them from this folder; those that it lacks are downloaded from their publishers

# The English label sources pass by other scripts, and with this, other languages too (docs/languages.md).
languages:
  multilingual: false

spacy:
  model: en_core_web_lg  # a model name or a folder

# The pretrained encoder that LITE tunes: any BERT- or RoBERTa-like hub id or folder.
encoder:
  base: sentence-transformers/all-MiniLM-L6-v2
  max_tokens: 48  # of a description and its list name together; the rest is cut

ingest:
  files: []  # your to-dos: apps' exports, tables or plain lines, or folders of them (docs/formats.md)
  datasets: [starter]  # starter, ms-latte (its training part), complex-tasks
  hold_out: []  # drop to-dos that are also test or validation rows of: ms-latte, landes
  description_column: null  # null finds it by its usual names
  list_column: null
  user_column: null
  max_words: 20  # longer descriptions are set aside
  # The privacy filter (docs/scaling.md) drops your rarer to-dos. The paper has 5 and 100.
  min_users: 1
  min_count: 1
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
  verbs: []  # tables of your own verbs (docs/own-knowledge.md)

# Your verdicts on labels, as the report downloads them or as you write them (docs/inspecting.md).
corrections:
  files: []

# A language model as one more label source (docs/llm.md). Any key is read from OPENAI_API_KEY.
llm:
  endpoint: null  # such as http://localhost:8080/v1. YOUR TO-DOS ARE THEN SENT THERE.
  model: null  # its name there
  labels: [completion, need, intent, facets]
  max_requests: 1000  # the commonest so many to-dos are labelled, and a run sends no more, retries included
  retries: 3  # of a request that failed or timed out
  timeout: 120.0  # seconds
  concurrency: 4  # requests at once
  max_tokens: 200  # of an answer
  extra_body: {}  # more fields for each request, such as {reasoning_effort: none} to turn thinking off
  round: 1  # answers are kept in answers/. Raise this to ask for them all again.
  confidence: 0.7  # of its completions

completions:
  # The first two are the paper's (docs/labels.md).
  sources: [superstring, template, list_kind, list_verb, action_noun, fault, request, head_noun, wordnet, neighbours, list_default]
  templates: []  # tables of your own list templates (docs/own-knowledge.md)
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
  decoder_layers: 2  # keep only this many of the base's, for speed; null keeps all
  epochs: 2
  batch_size: 96
  learning_rate: 0.003
  precision: auto  # of training, as under `train`
  seed: 0

commonsense:
  as_events: true  # ask about "PersonX buys milk"; false asks about "buy milk"
  beams: 3
  top: 3
  max_tokens: 16
  length_penalty: 0.0  # 1 ranks answers by their mean log-probability, which favours longer ones
  filters: [none, echo, unsure, rewording]  # the kinds of answer to drop
  min_probability: 0.04  # the teacher is unsure of an answer below this
  task_kinds: true  # where no answer is left, take the usual one for that kind of task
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

# What the writer will do, where and when: from the starter's examples, and from the corpus's verbs.
facets:
  sources: [starter, verb]
  max_examples: null  # of the starter's
  # Your examples, such as {file: labelled.csv, labels: [place, team]} (docs/own-knowledge.md).
  tables: []  # a label with a new name is a new facet
  hold_out: 0.2  # the share of a new facet's examples that score it

# Which to-dos an owner files together (docs/labels.md): the labels of `train.task_weights.lists`.
lists:
  sources: [corpus, starter]
  max_starter: null  # rows of the starter's lists

# Larger encoders that say what a text is about: the labels of `train.task_weights.topic`.
topic_teacher:
  models:
  - {model: sentence-transformers/all-mpnet-base-v2, weight: 1.0}
  - {model: sentence-transformers/all-MiniLM-L6-v2, weight: 0.7}
  max_texts: null  # of the general texts: the starter data, WordNet's nouns and bug titles

topics:
  max_texts: 100000  # of the corpus's descriptions and list names, the commonest first

dataset:
  balance: weight  # specified and under-specified to-dos count equally: by `weight`, or by `sample`
  max_examples: 2000000
  validation_share: 0.05
  max_validation: 3459
  seed: 0

train:
  architecture: transformer  # or dan: a bag of `encoder.base`'s word embeddings (docs/encoder.md)
  dan_width: 512  # of a DAN's hidden layer
  word_dropout: 0.1  # of a DAN
  heads: 12  # of the intent extractor; must divide the encoder's width
  type_embeddings: extractor  # where they are added: extractor, input or none
  dropout: 0.1  # of the extractor and the heads
  encoder_dropout: false  # keep the transformer's own, which takes a fifth of a CPU's time
  label_smoothing: 0.1
  # 0 switches a task off. The first four are the paper's, and the last two replace `need` and `intent` (docs/encoder.md).
  task_weights: {completion: 1.0, need: 0.0, intent: 0.0, elements: 1.0, facets: 2.0, anchor: 0.0, unigram: 0.0, topic: 12.0, lists: 1.0, need_match: 1.0, intent_match: 1.0}
  use_confidence: true  # draw completions, and weight to-dos, by their confidence
  verb_to_list: 0.3  # how often "pay rent" is shown as "rent" on a list such as "bills"
  list_dropout: 0.5  # how often a to-do is shown in the inbox
  read_inbox: false  # true reads the word "inbox" where a to-do has no list
  special_tokens: fewest  # that go through the layers; `all` is a third slower (docs/encoder.md)
  layers: null  # keep only this many of a transformer's, for speed (docs/encoder.md); null keeps all
  epochs: 1
  frozen_epochs: 0  # the first epochs train the extractor and heads alone
  freeze_embeddings: true  # keep the word embeddings fixed throughout
  batch_size: 128
  accumulate: 1  # batches per optimiser step
  encoder_learning_rate: 0.0002
  head_learning_rate: 0.002
  frozen_learning_rate: null  # a constant rate for the frozen epochs; the two above then start after them
  weight_decay: 0.01
  warmup: 0.02  # share of the steps
  clip_norm: 1.0
  patience: 3  # epochs without a better validation loss
  # The list task comes after those epochs.
  list_epochs: 6  # over your lists; the starter's get one
  list_learning_rate: 0.00015
  max_list_batches: 2000  # of 64 to-dos, for your lists and for the starter's
  checkpoint_steps: 100  # between the checkpoints that a killed run resumes from
  precision: auto  # fp32, bf16, or auto: bf16 where the GPU or CPU has it natively
  seed: 0

export:
  precision: int8  # that `Encoder` and the commands use on a CPU: int8 or fp32. Both are written.
  # The weight of each part of the vector. 0 leaves a part out.
  intent: 0.2
  topic: 1.0
  action: 0.2
  setting: 0.1
  place: 0.3
  time: 0.15
  own_facets: 0.2  # each of those that `facets.tables` adds

# The fast encoder, models/fast.
distil:
  start: tokens  # from the encoder's vector of each token alone, or from its word `embeddings`
  vocabulary: 30000  # tokens, which the stage trains. The folder grows with them.
  examples: 40000  # real and made-up to-dos for the full encoder to label
  width: 256  # of the hidden layer
  epochs: 3
  batch_size: 512
  learning_rate: 0.002
  word_learning_rate: 0.005
  precision: auto  # of training, as under `train`
  seed: 0

probe:
  datasets: [starter]  # starter, ms-latte, landes
  tables: []  # your labels, such as {file: labelled.csv, labels: [priority, team]}
  protocol: quick  # quick fits one classifier a split; paper searches its grid on each
  splits: 5
  pairs: 1000  # per split, for CoLoc and CoTim
  seed: 0

# Score filing, search and neighbours on to-dos that nothing was trained on (docs/evaluation.md).
evaluate:
  hold_out: 0.2  # the share of each owner's to-dos to score on, the newest; 0 trains a final model on everything
  max_held_out: 2000
  tables: []  # other files of lists to score on
  models: []  # more to score, such as {name: last month, model: FOLDER}: a todolite folder, or as under `baselines.models`
  seed: 0

# Measure the weak labels. All but `frames` read public data.
audit:
  measures: []  # verbs, completions, teacher, frames, lists

# The sections below are for the studies, which run only when they are named (docs/workflow.md).

baselines:
  # `pooling` is the mean of the last states, or the first. `adapt_epochs` of masked language modelling
  # on the corpus come before.
  models:
  - {name: all-MiniLM-L6-v2, model: sentence-transformers/all-MiniLM-L6-v2, pooling: mean, adapt_epochs: 0}
  - {name: all-mpnet-base-v2, model: sentence-transformers/all-mpnet-base-v2, pooling: mean, adapt_epochs: 0}
  - {name: "BERT [CLS]", model: google-bert/bert-base-uncased, pooling: first, adapt_epochs: 0}
  - {name: "BERT, adapted", model: google-bert/bert-base-uncased, pooling: first, adapt_epochs: 1}
  - {name: RoBERTa, model: FacebookAI/roberta-base, pooling: mean, adapt_epochs: 0}
  - {name: GPT-2, model: openai-community/gpt2, pooling: mean, adapt_epochs: 0}
  word_vectors: null  # a GloVe, word2vec or fastText file in text format

# Search, duplicates and list suggestion, against TF-IDF and these.
commands:
  models:
  - {name: all-MiniLM-L6-v2, model: sentence-transformers/all-MiniLM-L6-v2, pooling: mean, adapt_epochs: 0}
  - {name: all-mpnet-base-v2, model: sentence-transformers/all-mpnet-base-v2, pooling: mean, adapt_epochs: 0}
  part: test  # or validation
  tables: []  # files of real lists to score on too, which the encoder was not trained on

# Each variant changes settings of `encoder`, `train` or `export`, and is scored on validation data.
# One named "A, B" builds on the one named "A".
ablation:
  shared: {}  # changes for every variant
  variants:
    as it is: {}

# Variants to score on test data.
finalists:
  shared: {}
  variants:
    as it is: {}

fine_tuning:
  splits: 3
  epochs: 5

# Bag-of-Words Transfer on two-sequence tables (docs/transfer.md).
transfer:
  folder: null  # with a folder for each task; null is two-sequence/ in `data.folder`
  word_vectors: null  # a GloVe or word2vec file; null is the 50d one under glove/ in `data.folder`
  tasks:
    multinli: {metric: accuracy, auxiliary: [topic5]}
    absa_l: {metric: accuracy, auxiliary: [topic5]}
    absa_r: {metric: accuracy, auxiliary: [topic5, absa_l, target]}
    target: {metric: macro_f1, auxiliary: [fnc1, multinli, topic5]}
    stance: {metric: favour_against_f1, auxiliary: [fnc1, multinli, target]}
    topic2: {metric: topic_recall, auxiliary: [fnc1, multinli, target]}
    topic5: {metric: topic_mae, auxiliary: [fnc1, multinli, absa_l, target]}
  models:  # `width` is the embeddings'; pretrained ones keep their own
    STL DAN: {multi_task: false, unigram: false, pretrained: false, width: 100}
    GSTL DAN: {multi_task: false, unigram: true, pretrained: false, width: 100}
    MTL DAN: {multi_task: true, unigram: false, pretrained: false, width: 100}
    MTL DAN + GloVe: {multi_task: true, unigram: false, pretrained: true, width: 50}
    GMTL DAN: {multi_task: true, unigram: true, pretrained: false, width: 100}
    GMTL DAN + GloVe: {multi_task: true, unigram: true, pretrained: true, width: 50}
    MTL DAN, 50d: {multi_task: true, unigram: false, pretrained: false, width: 50}
    GMTL DAN, 50d: {multi_task: true, unigram: true, pretrained: false, width: 50}
  timed: [multinli, topic5]  # the tasks whose epoch is timed against a bi-LSTM's
  seeds: 3
  # Of the labels and of the reconstruction. Each task takes the best on dev.
  loss_weights: [{alpha: 1.0, beta: 1.0}, {alpha: 1.0, beta: 0.1}, {alpha: 1.0, beta: 0.01}]
  label_width: 64
  unigram_words: 1000  # the commonest are reconstructed
  max_tokens: 100  # of each sequence
  word_dropout: 0.3
  dropout: 0.0
  learning_rate: 0.001
  batch_size: 128
  epochs: 30
  patience: 3
  precision: auto  # of training, as under `train`
