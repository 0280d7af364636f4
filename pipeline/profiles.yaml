# Ready-made grids, for `python -m pipeline.profile NAME`. Each prepares the corpora that it uses.
# All but `paper` give the reference results: docs/results.md says which.
catalogue:
  prepare: [enhi_phinc, enhi_hinglid, enhi_blogs, enhi_top, enes_calcs, enes_lid_pool, enhi_scenes, csnli]
  baseline:
    [enhi_tw_pos, enhi_ud_pos, enhi_icon_pos, enbn_icon_pos, ente_icon_pos, enes_miami_pos,
     enhi_tw_ner, enes_tw_ner, trde_sagt_pos, arfr_arabizi_pos, arfr_arabizi_ner, enhi_lid, enes_lid]
  transfer:
    enhi_to_enbn: {train: enhi_icon_pos, test: enbn_icon_pos, model: crf}

encoders:
  benchmark:
    corpus: [enhi_tw_pos]
    model:
      [minilm, bert, mbert_uncased, mbert_input, mbert_output, distilmbert, xlmr, bytecnn_minilm,
       bytecnn_input, bytecnn_output]
  settings:
    "*": {folds: 1, epochs: 5}

best:
  benchmark:
    corpus: &paper_corpora
      [enhi_tw_pos, enhi_ud_pos, enhi_icon_pos, enbn_icon_pos, ente_icon_pos, enes_miami_pos,
       enhi_tw_ner, enes_tw_ner]
    model: [best, xlmr_crf]
  settings:
    "*_icon_*-xlmr_crf": {folds: 1}
    "*_ner-xlmr_crf": {folds: 1}
    "enes_*": {folds: 1, epochs: 2}
    "*-best": {tagging_precision: auto}
    enbn_icon_pos-best: {tagging_precision: float32}

sources:
  benchmark:
    corpus: [enhi_icon_pos, enbn_icon_pos, ente_icon_pos]
    model: [by_source]

student:
  benchmark: {corpus: [enhi_tw_pos], model: [student]}
  settings:
    "*": {pool: [enhi_phinc, enhi_tw_ner, enhi_ud_pos], teacher.tagging_precision: auto}

seeds:
  benchmark: {corpus: [enhi_ud_pos], model: [minilm, best]}
  settings:
    "*-minilm": {seeds: 3, epochs: 5}
    "*-best": {seeds: 3, tagging_precision: auto}

self_training:
  selftrain: &trials
    enhi_tw_pos_crf:
      {corpus: enhi_tw_pos, pool: enhi_phinc, model: crf, recipe: paper, growth: [0.1, 0.25, 0.5, 0.75]}
    enhi_tw_ner_crf: {corpus: enhi_tw_ner, pool: enhi_phinc, model: crf, recipe: paper_hi_ner}
    enes_miami_pos_crf: {corpus: enes_miami_pos, pool: enes_calcs, model: crf, recipe: paper_es_pos}
    enes_tw_ner_crf: {corpus: enes_tw_ner, pool: enes_calcs, model: crf, recipe: paper_es_ner}
    enhi_tw_pos_minilm: {corpus: enhi_tw_pos, pool: enhi_phinc, model: minilm, recipe: paper}
    enhi_tw_pos_as_published:
      {corpus: enhi_tw_pos, pool: enhi_tw_pos, pool_part: held_out, model: frozen, recipe: paper}
    enhi_tw_pos_200: {corpus: enhi_tw_pos, pool: enhi_phinc, model: crf, recipe: paper, labelled: 200}
    enhi_tw_pos_improved: {corpus: enhi_tw_pos, pool: enhi_phinc, model: crf, recipe: improved}
    enhi_tw_pos_200_improved:
      {corpus: enhi_tw_pos, pool: enhi_phinc, model: crf, recipe: improved, labelled: 200}
    enhi_tw_ner_200_improved:
      {corpus: enhi_tw_ner, pool: enhi_phinc, model: crf, recipe: improved, labelled: 200}
    enhi_ud_pos_improved: {corpus: enhi_ud_pos, pool: enhi_phinc, model: crf, recipe: improved}
  settings:
    enhi_tw_pos_minilm: {folds: 1, epochs: 3}
    enhi_tw_pos_as_published: {networks: 1, lexical: 0, respell: false}

sentiment:
  benchmark:
    corpus: [enhi_sentimix, enes_sentiment]
    model: [linear, best]
  settings:
    enhi_sentimix-best: {epochs: 1}

# These two need spaCy's predictions and a server: docs/other-systems.md.
spacy:
  benchmark: {corpus: [enhi_tw_pos], model: [crf_1, spacy]}

smollm:
  benchmark: {corpus: [enhi_sentimix], model: [linear_48, smollm]}

entailment:
  entail:
    corpus: [csnli, csnli_films, csnli_random, csnli_official]
    model: [dialogue, dialogue_speakers, best]

techniques:
  entail:
    corpus: [csnli]
    model:
      [tuned, tuned_features, tuned_swap, tuned_snli, tuned_xnli, tuned_mpe,
       tuned_roman, tuned_no_speakers, tuned_no_hindi, tuned_hindi, tuned_hindi_added, tuned_english,
       tuned_rename, tuned_two_turns, tuned_utterances, tuned_adapted, tuned_five_epochs]

# The headline row of Chakravarthy et al., at its real size.
mod_mbert:
  entail:
    corpus: [csnli_official]
    model: [mod_mbert]
  settings:
    "*": {folds: 1, max_length: 128}

# Both papers' whole grids.
paper:
  benchmark:
    corpus: *paper_corpora
    model:
      [crf, bert, mbert_uncased, mbert_input, mbert_output, distilmbert, xlmr, character_bert,
       character_bert_input, character_bert_output, best]
  selftrain:
    <<: *trials
    enhi_tw_pos_transductive:
      {corpus: enhi_tw_pos, pool: enhi_tw_pos, pool_part: held_out, model: crf, recipe: paper}
  entail:
    corpus: [csnli, csnli_random, csnli_official]
    model:
      [dialogue, dialogue_speakers, best, nli_baseline, nli_bert, nli_mbert, mod_mbert,
       nli_hindi_added, nli_mod_xnli, nli_mod_snli_xnli, nli_xlmr_snli_xnli, nli_xlmr,
       nli_devanagari, nli_hindi, nli_english, nli_mod_mpe, nli_mod_rename, nli_mod_swap,
       nli_mod_utterances, nli_no_speakers, nli_no_hindi, nli_snli_500, nli_snli_1000,
       nli_snli_2000, nli_snli_4000, nli_snli_8000]
