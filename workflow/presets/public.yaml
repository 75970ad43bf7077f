# Real to-dos: train on MS-LaTTE's training part, test on its test part and on Landes.
ingest: {datasets: [ms-latte, starter], hold_out: [ms-latte, landes]}
ngrams: {complex_tasks: true}
teacher: {datasets: [atomic, starter], max_tuples: 16000, batch_size: 64, learning_rate: 0.001}
commonsense: {min_probability: 0.0}  # the limit is set for the default teacher
distil: {epochs: 8}
probe: {datasets: [landes, ms-latte, starter], protocol: paper, splits: 20}
audit: {measures: [verbs, completions, lists, teacher, frames]}
ablation:
  shared: {export: {precision: fp32}}
  variants:
    # The main rows, after "as it is".
    no facets: {train: {task_weights: {facets: 0.0}}}
    none of the paper's tasks: {train: {task_weights: {completion: 0.0, need_match: 0.0, intent_match: 0.0, elements: 0.0}}}
    decoders in place of matching: {train: {task_weights: {need: 1.0, intent: 1.0}}}
    no list task: {train: {task_weights: {lists: 0.0}}}
    LITE alone:
      train: {task_weights: {need: 1.0, intent: 1.0, facets: 0.0, topic: 0.0, lists: 0.0}, verb_to_list: 0.0, list_dropout: 0.0, read_inbox: true, special_tokens: all}
      export: {intent: 1.0, topic: 0.0}
    no facet numbers: {export: {action: 0.0, setting: 0.0, place: 0.0, time: 0.0}}
    no list task, no rewording: {train: {verb_to_list: 0.0, list_dropout: 0.0}}
    no list task, DAN: {train: {architecture: dan, freeze_embeddings: false, encoder_learning_rate: 0.001}}
    no list task, DAN, unigram regularisation: {train: {task_weights: {unigram: 0.3}}}
    # The paper's tables 6, 9 and 10.
    LITE alone, 1 epoch: {train: {epochs: 1}}
    LITE alone, 1 epoch, no completions: {train: {task_weights: {completion: 0.0}}}
    LITE alone, 1 epoch, no needs or intents: {train: {task_weights: {need: 0.0, intent: 0.0}}}
    LITE alone, 1 epoch, no frame elements: {train: {task_weights: {elements: 0.0}}}
    LITE alone, 1 epoch, no type embeddings: {train: {type_embeddings: none}}
    LITE alone, 1 epoch, types at the input: {train: {type_embeddings: input}}
    LITE alone, 1 epoch, 1 head: {train: {heads: 1}}
    LITE alone, 1 epoch, unigram regularisation: {train: {task_weights: {unigram: 0.3}}}
finalists:
  variants:
    seed 1: {train: {seed: 1}}
    seed 2: {train: {seed: 2}}
    LITE on BERT:
      encoder: {base: google-bert/bert-base-uncased}
      train:
        task_weights: {need: 1.0, intent: 1.0, facets: 0.0, topic: 0.0, lists: 0.0}
        read_inbox: true
        special_tokens: all
        verb_to_list: 0.0
        list_dropout: 0.0
        encoder_learning_rate: 0.00005
        epochs: 1
        batch_size: 64
      export: {precision: fp32, intent: 1.0, topic: 0.0}
