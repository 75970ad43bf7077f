# A few hundred rows and a few steps: checks that everything runs, in a couple of minutes.
spacy: {model: en_core_web_sm}
ingest: {sample: 200}
ngrams: {nltk_corpora: [webtext], max_sentences: 300}
teacher: {max_tuples: 96, epochs: 1, batch_size: 48, precision: fp32}
commonsense: {max_tokens: 8, min_probability: 0.0, wider_beams: 0}
frame_model: {max_documents: 2, exemplars: 0, epochs: 1}
facets: {max_examples: 100}
lists: {max_starter: 300}
topic_teacher: {models: [{model: sentence-transformers/all-MiniLM-L6-v2, weight: 1.0}], max_texts: 400}
train: {epochs: 2, frozen_epochs: 1, list_epochs: 1, batch_size: 32, precision: fp32}
distil: {vocabulary: 4000, examples: 500, epochs: 2, batch_size: 64, precision: fp32}
probe: {splits: 1, pairs: 100}
