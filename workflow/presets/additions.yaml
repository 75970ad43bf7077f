# What a new project has beyond the settings' defaults. A params.yaml that is silent on these goes without
# them, so that an upgrade never changes a recipe. `todolite sync --adopt` takes them up.
lists: {sources: [corpus, starter]}
topic_teacher:
  models:
  - {model: sentence-transformers/all-mpnet-base-v2, weight: 1.0}
  - {model: sentence-transformers/all-MiniLM-L6-v2, weight: 0.7}
train:
  task_weights: {anchor: 0.0, topic: 12.0, lists: 1.0}
  epochs: 1
  list_dropout: 0.5
  read_inbox: false
  special_tokens: fewest
export: {intent: 0.2, topic: 1.0, action: 0.2, setting: 0.1, place: 0.3, time: 0.15}
distil: {start: tokens}
evaluate: {hold_out: 0.2}
