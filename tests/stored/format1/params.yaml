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
# A Ray cluster's address, such as auto, spreads each stage over it. See docs/scale.md.
ray:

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
  mbert_input:
    kind: encoder
    source: google-bert/bert-base-multilingual-uncased
    language: input
  mbert_output:
    kind: encoder
    source: google-bert/bert-base-multilingual-uncased
    language: output
  distilmbert: {kind: encoder, source: distilbert/distilbert-base-multilingual-cased}
  xlmr:
    kind: encoder
    source: FacebookAI/xlm-roberta-base
    folds: 5
    epochs: 5
    batch_size: 16
    learning_rate: 0.00005
  xlmr_large: {kind: encoder, source: FacebookAI/xlm-roberta-large, learning_rate: 0.00002}
  character_bert:
    kind: encoder
    source: helboukkouri/character-bert
    front_end: character_bert
  character_bert_input:
    kind: encoder
    source: helboukkouri/character-bert
    front_end: character_bert
    language: input
  character_bert_output:
    kind: encoder
    source: helboukkouri/character-bert
    front_end: character_bert
    language: output
  bytecnn_minilm:
    kind: encoder
    source: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    front_end: characters
    learning_rate: 0.0002
  bytecnn_input:
    kind: encoder
    source: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    front_end: characters
    learning_rate: 0.0002
    language: input
  bytecnn_output:
    kind: encoder
    source: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    front_end: characters
    learning_rate: 0.0002
    language: output
  best:
    kind: encoder
    source: FacebookAI/xlm-roberta-base
    folds: 5
    lexical: 1
    entity_factor: 0.5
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
    balance: false
  best_nli: {kind: stack}
  # Table 4 of Chakravarthy et al.
  nli_baseline: {kind: pair, source: mbert, epochs: 5, early_stopping: false}
  nli_bert: {kind: pair, source: bert}
  nli_mbert: {kind: pair, source: mbert}
  nli_mod: {kind: pair, source: mbert, adapt: [enhi_scenes, enhi_phinc]}
  nli_hindi_added: {kind: pair, source: mbert, translate: hi, translated: add}
  nli_mod_xnli:
    kind: pair
    source: mbert
    adapt: [enhi_scenes, enhi_phinc]
    extra: [xnli_hi]
  nli_mod_snli_xnli:
    kind: pair
    source: mbert
    adapt: [enhi_scenes, enhi_phinc]
    extra: [snli, xnli_hi]
  nli_xlmr_snli_xnli: {kind: pair, source: xlmr_large, extra: [snli, xnli_hi]}
  # Their other techniques, their probes, and a sweep of the number of added pairs.
  nli_xlmr: {kind: pair, source: xlmr_large}
  nli_devanagari: {kind: pair, source: mbert, script: devanagari}
  nli_hindi: {kind: pair, source: mbert, translate: hi}
  nli_english: {kind: pair, source: mbert, translate: en}
  nli_mod_mpe: {kind: pair, source: mbert, adapt: [enhi_scenes, enhi_phinc], extra: [mpe]}
  nli_mod_rename:
    kind: pair
    source: mbert
    adapt: [enhi_scenes, enhi_phinc]
    rename: true
  nli_mod_swap: {kind: pair, source: mbert, adapt: [enhi_scenes, enhi_phinc], swap: true}
  nli_mod_utterances:
    kind: pair
    source: mbert
    adapt: [enhi_scenes, enhi_phinc]
    architecture: utterances
  nli_no_speakers: {kind: pair, source: bert, hide: speakers}
  nli_no_hindi: {kind: pair, source: bert, hide: hindi}
  nli_snli_500: {kind: pair, source: mbert, extra: [snli], extra_pairs: 500}
  nli_snli_1000: {kind: pair, source: mbert, extra: [snli], extra_pairs: 1000}
  nli_snli_2000: {kind: pair, source: mbert, extra: [snli], extra_pairs: 2000}
  nli_snli_4000: {kind: pair, source: mbert, extra: [snli], extra_pairs: 4000}
  nli_snli_8000: {kind: pair, source: mbert, extra: [snli], extra_pairs: 8000}
  # Each technique at a size that two cores can run.
  small_plain: &small
    kind: pair
    source: minilm
    folds: 1
    epochs: 1
    batch_size: 16
    learning_rate: 0.00005
    max_length: 64
  small_windows: {<<: *small, long_premise: window}
  small_adapted: {<<: *small, adapt: [enhi_scenes, enhi_phinc], adapt_sentences: 4000}
  small_devanagari: {<<: *small, script: devanagari}
  small_hindi: {<<: *small, translate: hi}
  small_hindi_added: {<<: *small, translate: hi, translated: add}
  small_english: {<<: *small, translate: en}
  small_english_t5:
    <<: *small
    translate: en
    translator: google/flan-t5-small
    prompt: "Translate to English: "
  small_snli: {<<: *small, extra: [snli]}
  small_xnli: {<<: *small, extra: [xnli_hi, xnli_en], extra_order: first}
  small_mpe: {<<: *small, extra: [mpe], extra_pairs: 1000, extra_selection: similar}
  small_speakers: {<<: *small, rename: true, swap: true}
  small_utterances: {<<: *small, architecture: utterances}
  small_no_speakers: {<<: *small, hide: speakers}
  small_no_hindi: {<<: *small, hide: hindi}

recipes:
  # The budgets of Table 5 in Chopra et al. `paper` is the one for Hindi POS.
  paper: {rounds: 2, sentences: 400}
  paper_es_pos: {rounds: 2, sentences: 150}
  paper_hi_ner: {rounds: 3, sentences: 100}
  paper_es_ner: {rounds: 3, sentences: 500}
  # A stronger model that has learnt from all the labels teaches once, on many sentences.
  improved:
    rounds: 1
    sentences: 3000
    annotator: best
    annotator_settings: {tagging_precision: auto}
    annotator_data: all
    selection: novelty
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
      - enhi_scenes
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
  encoders:
    prepare: [enhi_tw_pos]
    baseline: []
    benchmark:
      corpus: [enhi_tw_pos]
      model:
        - minilm
        - bert
        - mbert_uncased
        - mbert_input
        - mbert_output
        - distilmbert
        - xlmr
        - bytecnn_minilm
        - bytecnn_input
        - bytecnn_output
    transfer: {}
    selftrain: {}
    entail: {corpus: [], model: []}
  best:
    prepare: [enhi_tw_pos, enhi_ud_pos, enhi_tw_ner]
    baseline: []
    benchmark:
      corpus: [enhi_tw_pos, enhi_ud_pos, enhi_tw_ner]
      model: [best]
    transfer: {}
    selftrain: {}
    entail: {corpus: [], model: []}
  entailment:
    prepare: [csnli, csnli_films, csnli_random, csnli_official]
    baseline: []
    benchmark: {corpus: [], model: []}
    transfer: {}
    selftrain: {}
    entail:
      corpus: [csnli, csnli_films, csnli_random, csnli_official]
      model: [dialogue, dialogue_speakers, best_nli]
  techniques:
    prepare: [csnli]
    baseline: []
    benchmark: {corpus: [], model: []}
    transfer: {}
    selftrain: {}
    entail:
      corpus: [csnli]
      model:
        - small_plain
        - small_windows
        - small_adapted
        - small_devanagari
        - small_hindi
        - small_hindi_added
        - small_english
        - small_english_t5
        - small_snli
        - small_xnli
        - small_mpe
        - small_speakers
        - small_utterances
        - small_no_speakers
        - small_no_hindi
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
      - csnli_random
      - csnli_official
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
        corpus: enhi_tw_pos
        pool: enhi_phinc
        model: crf
        recipe: paper
        growth: [0.1, 0.25, 0.5, 0.75]
      enhi_tw_ner_crf:
        corpus: enhi_tw_ner
        pool: enhi_phinc
        model: crf
        recipe: paper_hi_ner
      enes_miami_pos_crf:
        corpus: enes_miami_pos
        pool: enes_calcs
        model: crf
        recipe: paper_es_pos
      enes_tw_ner_crf:
        corpus: enes_tw_ner
        pool: enes_calcs
        model: crf
        recipe: paper_es_ner
      enhi_tw_pos_minilm:
        corpus: enhi_tw_pos
        pool: enhi_phinc
        model: minilm
        recipe: paper
      enhi_tw_pos_200:
        corpus: enhi_tw_pos
        pool: enhi_phinc
        model: crf
        recipe: paper
        labelled: 200
      enhi_tw_pos_improved: {corpus: enhi_tw_pos, pool: enhi_phinc, model: crf, recipe: improved}
      enhi_ud_pos_improved: {corpus: enhi_ud_pos, pool: enhi_phinc, model: crf, recipe: improved}
      enhi_tw_pos_200_improved:
        corpus: enhi_tw_pos
        pool: enhi_phinc
        model: crf
        recipe: improved
        labelled: 200
      enhi_tw_pos_transductive:
        corpus: enhi_tw_pos
        pool: enhi_tw_pos
        pool_part: held_out
        model: crf
        recipe: paper
    entail:
      corpus: [csnli, csnli_random, csnli_official]
      model:
        - dialogue
        - dialogue_speakers
        - best_nli
        - nli_baseline
        - nli_bert
        - nli_mbert
        - nli_mod
        - nli_hindi_added
        - nli_mod_xnli
        - nli_mod_snli_xnli
        - nli_xlmr_snli_xnli
        - nli_xlmr
        - nli_devanagari
        - nli_hindi
        - nli_english
        - nli_mod_mpe
        - nli_mod_rename
        - nli_mod_swap
        - nli_mod_utterances
        - nli_no_speakers
        - nli_no_hindi
        - nli_snli_500
        - nli_snli_1000
        - nli_snli_2000
        - nli_snli_4000
        - nli_snli_8000
