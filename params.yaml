# docs/pipeline.md describes every key.
# `grid` is what runs. It starts as a copy of one of `profiles`, at the end of this file.
grid:
  prepare: [sample_pos, sample_ner, sample_lid, sample_pool, sample_nli]
  baseline: [sample_ner, sample_lid]
  benchmark:
    corpus: [sample_pos]
    model: [crf, minilm]
  transfer: {}
  selftrain:
    sample_pos_crf: {corpus: sample_pos, pool: sample_pool, model: crf, recipe: small}
  entail:
    corpus: [sample_nli]
    model: [dialogue, dialogue_speakers]
seed: 13
switch_rule: skip-neutral
resamples: 1000

# Your own corpora go here, and their files into `own_folder`. See docs/own-corpus.md.
own_folder: data/own
corpora: {}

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
  # The encoders of Chopra et al. `language: input` or `output` gives any of them a language mode.
  bert: {kind: encoder, source: google-bert/bert-base-uncased}
  mbert: {kind: encoder, source: google-bert/bert-base-multilingual-cased}
  mbert_uncased: {kind: encoder, source: google-bert/bert-base-multilingual-uncased}
  mbert_input: {kind: encoder, source: google-bert/bert-base-multilingual-uncased, language: input}
  mbert_output: {kind: encoder, source: google-bert/bert-base-multilingual-uncased, language: output}
  distilmbert: {kind: encoder, source: distilbert/distilbert-base-multilingual-cased}
  xlmr:
    kind: encoder
    source: FacebookAI/xlm-roberta-base
    folds: 5
    epochs: 5
    batch_size: 16
    learning_rate: 0.00005
  xlmr_large: {kind: encoder, source: FacebookAI/xlm-roberta-large, learning_rate: 0.00002}
  character_bert: {kind: encoder, source: helboukkouri/character-bert, front_end: character_bert}
  character_bert_input:
    {kind: encoder, source: helboukkouri/character-bert, front_end: character_bert, language: input}
  character_bert_output:
    {kind: encoder, source: helboukkouri/character-bert, front_end: character_bert, language: output}
  bytecnn_minilm:
    kind: encoder
    source: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    front_end: characters
    learning_rate: 0.0002
  best:
    kind: encoder
    source: FacebookAI/xlm-roberta-base
    folds: 5
    lexical: 1
    constrained: true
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
  best_nli: {kind: stack}

recipes:
  # The budgets of Table 5 in Chopra et al. `paper` is the one for Hindi POS.
  paper: {rounds: 2, sentences: 400}
  paper_es_pos: {rounds: 2, sentences: 150}
  paper_hi_ner: {rounds: 3, sentences: 100}
  paper_es_ner: {rounds: 3, sentences: 500}
  small: {rounds: 2, sentences: 20}

profiles:
  sample:
    prepare: [sample_pos, sample_ner, sample_lid, sample_pool, sample_nli]
    baseline: [sample_ner, sample_lid]
    benchmark:
      corpus: [sample_pos]
      model: [crf, minilm]
    transfer: {}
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
    transfer: {}
    selftrain:
      enhi_tw_pos_crf: {corpus: enhi_tw_pos, pool: enhi_phinc, model: crf, recipe: paper}
    entail:
      corpus: [csnli]
      model: [dialogue, dialogue_speakers]
  catalogue:
    prepare:
      - enhi_tw_pos
      - enhi_ud_pos
      - enhi_icon_pos
      - enbn_icon_pos
      - ente_icon_pos
      - enes_miami_pos
      - enhi_tw_ner
      - enes_tw_ner
      - trde_sagt_pos
      - arfr_arabizi_pos
      - arfr_arabizi_ner
      - enhi_lid
      - enes_lid
      - enhi_phinc
      - enhi_hinglid
      - enhi_blogs
      - enhi_top
      - enes_calcs
      - enes_lid_pool
      - csnli
    baseline:
      - enhi_tw_pos
      - enhi_ud_pos
      - enhi_icon_pos
      - enbn_icon_pos
      - ente_icon_pos
      - enes_miami_pos
      - enhi_tw_ner
      - enes_tw_ner
      - trde_sagt_pos
      - arfr_arabizi_pos
      - arfr_arabizi_ner
      - enhi_lid
      - enes_lid
    benchmark: {corpus: [], model: []}
    transfer:
      enhi_to_enbn: {train: enhi_icon_pos, test: enbn_icon_pos, model: crf}
    selftrain: {}
    entail: {corpus: [], model: []}
  paper:
    prepare:
      - enhi_tw_pos
      - enhi_ud_pos
      - enhi_icon_pos
      - enbn_icon_pos
      - ente_icon_pos
      - enes_miami_pos
      - enhi_tw_ner
      - enes_tw_ner
      - enhi_phinc
      - enes_calcs
      - csnli
      # Opt in to these here and below, once LinCE's or GLUECoS's folders are in `own_folder`.
      # - lince_ner_hineng
      # - lince_ner_spaeng
      # - msaea_ner
      # - gluecos_ner_en_hi
    baseline: []
    benchmark:
      corpus:
        - enhi_tw_pos
        - enhi_ud_pos
        - enhi_icon_pos
        - enbn_icon_pos
        - ente_icon_pos
        - enes_miami_pos
        - enhi_tw_ner
        - enes_tw_ner
        # - lince_ner_hineng
        # - lince_ner_spaeng
        # - msaea_ner
        # - gluecos_ner_en_hi
      model:
        - crf
        - bert
        - mbert_uncased
        - mbert_input
        - mbert_output
        - distilmbert
        - xlmr
        - character_bert
        - character_bert_input
        - character_bert_output
        - best
    transfer: {}
    selftrain:
      enhi_tw_pos_crf:
        {corpus: enhi_tw_pos, pool: enhi_phinc, model: crf, recipe: paper, growth: [0.1, 0.25, 0.5, 0.75]}
      enhi_tw_ner_crf: {corpus: enhi_tw_ner, pool: enhi_phinc, model: crf, recipe: paper_hi_ner}
      enes_miami_pos_crf: {corpus: enes_miami_pos, pool: enes_calcs, model: crf, recipe: paper_es_pos}
      enes_tw_ner_crf: {corpus: enes_tw_ner, pool: enes_calcs, model: crf, recipe: paper_es_ner}
      enhi_tw_pos_minilm: {corpus: enhi_tw_pos, pool: enhi_phinc, model: minilm, recipe: paper}
      enhi_tw_pos_200:
        {corpus: enhi_tw_pos, pool: enhi_phinc, model: crf, recipe: paper, labelled: 200}
      enhi_tw_pos_transductive:
        {corpus: enhi_tw_pos, pool: enhi_tw_pos, pool_part: held_out, model: crf, recipe: paper}
    entail:
      corpus: [csnli]
      model: [dialogue, dialogue_speakers]
