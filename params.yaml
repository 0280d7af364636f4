# docs/pipeline.md describes every key.
# `grid` is what runs. `python -m pipeline.profile NAME` puts a ready-made one here.
grid:
  prepare: [sample_pos, sample_ner, sample_lid, sample_sentiment, sample_pool, sample_nli]
  baseline: [sample_ner, sample_lid]
  benchmark:
    corpus: [sample_pos]
    model: [crf, minilm]
  single:
    sample_sentiment_linear: {corpus: sample_sentiment, model: linear}
  transfer: {}
  selftrain:
    sample_pos_crf: {corpus: sample_pos, pool: sample_pool, model: crf, recipe: small}
  entail:
    corpus: [sample_nli]
    model: [dialogue, dialogue_speakers]
seed: 13
switch_rule: skip-neutral
resamples: 1000
# Where encoders run: auto, cpu, cuda, cuda:1 or mps.
device: auto
# A Ray cluster's address, such as auto, spreads each stage over it. See docs/scale.md.
ray:

# Your own corpora go here, and their files into `own_folder`. See docs/own-corpus.md.
own_folder: data/own
corpora: {}

# An entry changes the preset of its name (docs/models.md), or makes a model of your own:
#   mine: {preset: xlmr, epochs: 3}
# `folds` runs only the first so many, and all if it is null. `limit` does so for test items.
models:
  crf: {folds: null, c1: 0.05, c2: 0.1, iterations: 50}
  linear: {c: null}  # chosen from the training data
  minilm: {folds: 1, epochs: 3}
  xlmr: {folds: null, epochs: 5, batch_size: 16, learning_rate: 0.00005}
  best: {folds: null}
  dialogue: {c: 0.02}
  # Other systems, and a model to pair with each (docs/other-systems.md).
  spacy: {kind: outside, path: data/own/spacy, description: "spaCy 3.8, efficiency", folds: 1}
  crf_1: {kind: crf, folds: 1}
  smollm: {kind: llm, name: HuggingFaceTB/SmolLM2-135M-Instruct, concurrency: 1, limit: 48}
  linear_48: {kind: linear, limit: 48}

# The same for self-training (docs/self-training.md).
recipes:
  paper: {rounds: 2, sentences: 400}

profiles:
  sample:
    prepare: [sample_pos, sample_ner, sample_lid, sample_sentiment, sample_pool, sample_nli]
    baseline: [sample_ner, sample_lid]
    benchmark:
      corpus: [sample_pos]
      model: [crf, minilm]
    single:
      sample_sentiment_linear: {corpus: sample_sentiment, model: linear}
    transfer: {}
    selftrain:
      sample_pos_crf: {corpus: sample_pos, pool: sample_pool, model: crf, recipe: small}
    entail:
      corpus: [sample_nli]
      model: [dialogue, dialogue_speakers]
  quick:
    prepare: [enhi_tw_pos, enhi_tw_ner, enhi_lid, enhi_sentimix, enhi_phinc, csnli]
    baseline: [enhi_tw_ner, enhi_lid]
    benchmark:
      corpus: [enhi_tw_pos]
      model: [crf, minilm]
    single:
      enhi_sentimix_linear: {corpus: enhi_sentimix, model: linear}
    transfer: {}
    selftrain:
      enhi_tw_pos_200:
        corpus: enhi_tw_pos
        pool: enhi_phinc
        model: crf
        recipe: paper
        labelled: 200
    entail:
      corpus: [csnli]
      model: [dialogue, dialogue_speakers]
    settings:
      enhi_tw_pos_200: {folds: 2}
      enhi_tw_ner-crf: {folds: 2}
      enhi_lid-crf: {folds: 2}
