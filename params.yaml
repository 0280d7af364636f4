# docs/pipeline.md describes every key. `python -m pipeline.profile NAME` puts ready-made runs here.
#
# Each run has a name, and tests a model on a corpus. It stands under the stage that it needs:
#   benchmark   NAME: {corpus: ..., model: ...}
#   entail      the same, for a corpus of premises and hypotheses
#   transfer    also `train`, the corpus to learn from
#   selftrain   also `pool` and `recipe`
# A run may add `folds: 1`, `seeds: 3`, `limit: 50`, or `settings: {epochs: 2}` for its model.
runs:
  benchmark:
    sample_ner-crf: {corpus: sample_ner, model: crf}
    sample_lid-crf: {corpus: sample_lid, model: crf}
    sample_pos-crf: {corpus: sample_pos, model: crf}
    sample_pos-minilm: {corpus: sample_pos, model: minilm}
    sample_sentiment-linear: {corpus: sample_sentiment, model: linear}
  selftrain:
    sample_pos_crf: {corpus: sample_pos, model: crf, pool: sample_pool, recipe: small}
  entail:
    sample_nli-dialogue: {corpus: sample_nli, model: dialogue}
    sample_nli-dialogue_speakers: {corpus: sample_nli, model: dialogue_speakers}
seed: 13
switch_rule: skip-neutral
resamples: 1000
# Where encoders run: auto, cpu, cuda, cuda:1 or mps.
device: auto
# A Ray cluster's address, such as auto, spreads each stage over it. See docs/pipeline.md.
ray:

# Your own corpora go here, and their files into `own_folder`. See docs/corpora.md.
own_folder: data/own
corpora: {}

# A Python file with a kind of model of your own, or a list of such files. See docs/architecture.md.
code:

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
