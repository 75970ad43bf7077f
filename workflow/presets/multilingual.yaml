# To-dos in many languages: a multilingual base, which also learns their words for foods and things (docs/languages.md).
languages: {multilingual: true}
encoder: {base: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
train: {list_learning_rate: 0.000075}  # half, for twice the layers
