# docs/pipeline.md describes every key.
# `grid` is what runs. It starts as a copy of one of `profiles`, at the end of this file.
grid:
  prepare: [sample_pos, sample_ner, sample_lid, sample_pool, sample_nli]
  baseline: [sample_ner, sample_lid]
  benchmark:
    corpus: [sample_pos]
    model: [crf, minilm]
  selftrain:
    sample_pos_crf: {corpus: sample_pos, pool: sample_pool, model: crf, recipe: small}
  entail:
    corpus: [sample_nli]
    model: [dialogue, dialogue_speakers]
seed: 13
switch_rule: skip-neutral
resamples: 1000

models:
  crf:
    kind: crf
    folds: 5
    c1: 0.05
    c2: 0.1
    iterations: 50
  minilm:
    kind: encoder
    source: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    folds: 1
    epochs: 5
    batch_size: 16
    learning_rate: 0.0002
    max_pieces: 4
  dialogue:
    kind: dialogue
    folds: 8
    c: 0.02
    rename: false
    swap: false
    augmented_weight: 0.5
  dialogue_speakers:
    kind: dialogue
    folds: 8
    c: 0.02
    rename: true
    swap: true
    augmented_weight: 0.5

recipes:
  paper: {rounds: 2, sentences: 400}
  small: {rounds: 2, sentences: 20}

profiles:
  sample:
    prepare: [sample_pos, sample_ner, sample_lid, sample_pool, sample_nli]
    baseline: [sample_ner, sample_lid]
    benchmark:
      corpus: [sample_pos]
      model: [crf, minilm]
    selftrain:
      sample_pos_crf: {corpus: sample_pos, pool: sample_pool, model: crf, recipe: small}
    entail:
      corpus: [sample_nli]
      model: [dialogue, dialogue_speakers]
  quick:
    prepare: [enhi_tw_pos, enhi_tw_ner, enhi_lid, enhi_phinc, csnli]
    baseline: [enhi_tw_ner, enhi_lid]
    benchmark:
      corpus: [enhi_tw_pos]
      model: [crf, minilm]
    selftrain:
      enhi_tw_pos_crf: {corpus: enhi_tw_pos, pool: enhi_phinc, model: crf, recipe: paper}
    entail:
      corpus: [csnli]
      model: [dialogue, dialogue_speakers]
