# Ready-made values for `runs` in params.yaml. `python -m pipeline.profile NAME` puts one there.
# `sample` needs no download, and `paper` has both papers' whole grids. `spacy` and `smollm` need
# a step of yours first (docs/other-systems.md). docs/results.md says which give its results.
sample:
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
quick:
  benchmark:
    enhi_tw_ner-crf: {corpus: enhi_tw_ner, model: crf, folds: 2}
    enhi_lid-crf: {corpus: enhi_lid, model: crf, folds: 2}
    enhi_tw_pos-crf: {corpus: enhi_tw_pos, model: crf}
    enhi_tw_pos-minilm: {corpus: enhi_tw_pos, model: minilm, settings: {epochs: 2}}
    enhi_sentimix-linear: {corpus: enhi_sentimix, model: linear}
  selftrain:
    enhi_tw_pos_200: {corpus: enhi_tw_pos, model: crf, pool: enhi_phinc, recipe: paper, labelled: 200, folds: 2}
  entail:
    csnli-dialogue: {corpus: csnli, model: dialogue}
catalogue:
  benchmark:
    enhi_tw_pos-crf: {corpus: enhi_tw_pos, model: crf}
    enhi_ud_pos-crf: {corpus: enhi_ud_pos, model: crf}
    enhi_icon_pos-crf: {corpus: enhi_icon_pos, model: crf}
    enbn_icon_pos-crf: {corpus: enbn_icon_pos, model: crf}
    ente_icon_pos-crf: {corpus: ente_icon_pos, model: crf}
    enes_miami_pos-crf: {corpus: enes_miami_pos, model: crf}
    enhi_tw_ner-crf: {corpus: enhi_tw_ner, model: crf}
    enes_tw_ner-crf: {corpus: enes_tw_ner, model: crf}
    trde_sagt_pos-crf: {corpus: trde_sagt_pos, model: crf}
    arfr_arabizi_pos-crf: {corpus: arfr_arabizi_pos, model: crf}
    arfr_arabizi_ner-crf: {corpus: arfr_arabizi_ner, model: crf}
    enhi_lid-crf: {corpus: enhi_lid, model: crf}
    enes_lid-crf: {corpus: enes_lid, model: crf}
  transfer:
    enhi_to_enbn: {corpus: enbn_icon_pos, model: crf, train: enhi_icon_pos}
  audit: [enhi_phinc, enhi_hinglid, enhi_blogs, enhi_top, enes_calcs, enes_lid_pool, enhi_scenes, csnli]
encoders:
  benchmark:
    enhi_tw_pos-bert: {corpus: enhi_tw_pos, model: bert, folds: 1, settings: {epochs: 3}}
    enhi_tw_pos-mbert_uncased: {corpus: enhi_tw_pos, model: mbert_uncased, folds: 1, settings: {epochs: 3}}
    enhi_tw_pos-mbert_input: {corpus: enhi_tw_pos, model: mbert_input, folds: 1, settings: {epochs: 3}}
    enhi_tw_pos-mbert_output: {corpus: enhi_tw_pos, model: mbert_output, folds: 1, settings: {epochs: 3}}
    enhi_tw_pos-distilmbert: {corpus: enhi_tw_pos, model: distilmbert, folds: 1, settings: {epochs: 3}}
    enhi_tw_pos-xlmr: {corpus: enhi_tw_pos, model: xlmr, folds: 1, settings: {epochs: 3}}
best:
  benchmark:
    enhi_tw_pos-best: {corpus: enhi_tw_pos, model: best, settings: {tagging_precision: auto}}
    enhi_ud_pos-best: {corpus: enhi_ud_pos, model: best, settings: {tagging_precision: auto}}
    enhi_icon_pos-best: {corpus: enhi_icon_pos, model: best, settings: {tagging_precision: auto}}
    enbn_icon_pos-best: {corpus: enbn_icon_pos, model: best, settings: {tagging_precision: float32}}
    ente_icon_pos-best: {corpus: ente_icon_pos, model: best, settings: {tagging_precision: auto}}
    enes_miami_pos-best: {corpus: enes_miami_pos, model: best, folds: 1, settings: {epochs: 2, tagging_precision: auto}}
    enhi_tw_ner-best: {corpus: enhi_tw_ner, model: best, settings: {tagging_precision: auto}}
    enes_tw_ner-best: {corpus: enes_tw_ner, model: best, folds: 1, settings: {epochs: 2, tagging_precision: auto}}
sources:
  benchmark:
    enhi_icon_pos-by_source: {corpus: enhi_icon_pos, model: by_source}
    enbn_icon_pos-by_source: {corpus: enbn_icon_pos, model: by_source}
    ente_icon_pos-by_source: {corpus: ente_icon_pos, model: by_source}
student:
  benchmark:
    enhi_tw_pos-student: {corpus: enhi_tw_pos, model: student, settings: {pool: [enhi_phinc, enhi_tw_ner, enhi_ud_pos], teacher.tagging_precision: auto}}
seeds:
  benchmark:
    enhi_ud_pos-minilm: {corpus: enhi_ud_pos, model: minilm, seeds: 3, settings: {epochs: 5}}
    enhi_ud_pos-best: {corpus: enhi_ud_pos, model: best, seeds: 3, settings: {tagging_precision: auto}}
self_training:
  selftrain:
    enhi_tw_pos_crf: {corpus: enhi_tw_pos, model: crf, pool: enhi_phinc, recipe: paper, growth: [0.1, 0.25, 0.5, 0.75]}
    enhi_tw_ner_crf: {corpus: enhi_tw_ner, model: crf, pool: enhi_phinc, recipe: paper_hi_ner}
    enhi_tw_pos_as_published: {corpus: enhi_tw_pos, model: frozen, pool: enhi_tw_pos, recipe: paper, pool_part: held_out, settings: {networks: 1, lexical: 0, respell: false}}
    enhi_tw_pos_200: {corpus: enhi_tw_pos, model: crf, pool: enhi_phinc, recipe: paper, labelled: 200}
    enhi_tw_pos_improved: {corpus: enhi_tw_pos, model: crf, pool: enhi_phinc, recipe: improved}
    enhi_tw_pos_200_improved: {corpus: enhi_tw_pos, model: crf, pool: enhi_phinc, recipe: improved, labelled: 200}
    enhi_ud_pos_improved: {corpus: enhi_ud_pos, model: crf, pool: enhi_phinc, recipe: improved}
sentiment:
  benchmark:
    enhi_sentimix-linear: {corpus: enhi_sentimix, model: linear}
    enhi_sentimix-best: {corpus: enhi_sentimix, model: best, settings: {tagging_precision: auto}}
    enes_sentiment-linear: {corpus: enes_sentiment, model: linear}
    enes_sentiment-best: {corpus: enes_sentiment, model: best, settings: {tagging_precision: auto}}
spacy:
  benchmark:
    enhi_tw_pos-crf_1: {corpus: enhi_tw_pos, model: crf_1}
    enhi_tw_pos-spacy: {corpus: enhi_tw_pos, model: spacy}
smollm:
  benchmark:
    enhi_sentimix-linear_48: {corpus: enhi_sentimix, model: linear_48}
    enhi_sentimix-smollm: {corpus: enhi_sentimix, model: smollm}
entailment:
  entail:
    csnli-dialogue: {corpus: csnli, model: dialogue}
    csnli-dialogue_speakers: {corpus: csnli, model: dialogue_speakers}
    csnli-best: {corpus: csnli, model: best}
    csnli_films-dialogue: {corpus: csnli_films, model: dialogue}
    csnli_films-dialogue_speakers: {corpus: csnli_films, model: dialogue_speakers}
    csnli_films-best: {corpus: csnli_films, model: best}
    csnli_random-dialogue: {corpus: csnli_random, model: dialogue}
    csnli_random-dialogue_speakers: {corpus: csnli_random, model: dialogue_speakers}
    csnli_random-best: {corpus: csnli_random, model: best}
    csnli_official-dialogue: {corpus: csnli_official, model: dialogue}
    csnli_official-dialogue_speakers: {corpus: csnli_official, model: dialogue_speakers}
    csnli_official-best: {corpus: csnli_official, model: best}
techniques:
  entail:
    csnli-tuned: {corpus: csnli, model: tuned}
    csnli-tuned_features: {corpus: csnli, model: tuned_features}
    csnli-tuned_swap: {corpus: csnli, model: tuned_swap}
    csnli-tuned_snli: {corpus: csnli, model: tuned_snli}
    csnli-tuned_xnli: {corpus: csnli, model: tuned_xnli}
    csnli-tuned_mpe: {corpus: csnli, model: tuned_mpe}
    csnli-tuned_roman: {corpus: csnli, model: tuned_roman}
    csnli-tuned_no_speakers: {corpus: csnli, model: tuned_no_speakers}
    csnli-tuned_no_hindi: {corpus: csnli, model: tuned_no_hindi}
    csnli-tuned_hindi: {corpus: csnli, model: tuned_hindi}
    csnli-tuned_hindi_added: {corpus: csnli, model: tuned_hindi_added}
    csnli-tuned_english: {corpus: csnli, model: tuned_english}
    csnli-tuned_rename: {corpus: csnli, model: tuned_rename}
    csnli-tuned_two_turns: {corpus: csnli, model: tuned_two_turns}
    csnli-tuned_utterances: {corpus: csnli, model: tuned_utterances}
    csnli-tuned_adapted: {corpus: csnli, model: tuned_adapted}
    csnli-tuned_five_epochs: {corpus: csnli, model: tuned_five_epochs}
mod_mbert:
  entail:
    csnli_official-nli_mbert: {corpus: csnli_official, model: nli_mbert, folds: 1, settings: {max_length: 64, top_layers: 4, epochs: 3, batch_size: 16, learning_rate: 0.00005}}
    csnli_official-mod_mbert: {corpus: csnli_official, model: mod_mbert, folds: 1, settings: {adapt: [enhi_scenes], adapt_sentences: 8000, max_length: 64, top_layers: 4, epochs: 3, batch_size: 16, learning_rate: 0.00005}}
    csnli-nli_mod_utterances: {corpus: csnli, model: nli_mod_utterances, folds: 2, settings: {adapt: [enhi_scenes], adapt_sentences: 8000, top_layers: 1, epochs: 4}}
    csnli-nli_xlmr: {corpus: csnli, model: nli_xlmr, folds: 1, settings: {source: xlmr, turns: 1, restate: true, script: devanagari, top_layers: 6, batch_size: 16, learning_rate: 0.00005, epochs: 6}}
    csnli-nli_xlmr_snli_xnli: {corpus: csnli, model: nli_xlmr_snli_xnli, folds: 1, settings: {source: xlmr, turns: 1, restate: true, script: devanagari, top_layers: 6, batch_size: 16, learning_rate: 0.00005, epochs: 3, extra: ["snli:3000", "xnli_hi:1000"]}}
paper:
  benchmark:
    enhi_tw_pos-crf: {corpus: enhi_tw_pos, model: crf}
    enhi_tw_pos-bert: {corpus: enhi_tw_pos, model: bert}
    enhi_tw_pos-mbert_uncased: {corpus: enhi_tw_pos, model: mbert_uncased}
    enhi_tw_pos-mbert_input: {corpus: enhi_tw_pos, model: mbert_input}
    enhi_tw_pos-mbert_output: {corpus: enhi_tw_pos, model: mbert_output}
    enhi_tw_pos-distilmbert: {corpus: enhi_tw_pos, model: distilmbert}
    enhi_tw_pos-xlmr: {corpus: enhi_tw_pos, model: xlmr}
    enhi_tw_pos-character_bert: {corpus: enhi_tw_pos, model: character_bert}
    enhi_tw_pos-character_bert_input: {corpus: enhi_tw_pos, model: character_bert_input}
    enhi_tw_pos-character_bert_output: {corpus: enhi_tw_pos, model: character_bert_output}
    enhi_tw_pos-best: {corpus: enhi_tw_pos, model: best}
    enhi_ud_pos-crf: {corpus: enhi_ud_pos, model: crf}
    enhi_ud_pos-bert: {corpus: enhi_ud_pos, model: bert}
    enhi_ud_pos-mbert_uncased: {corpus: enhi_ud_pos, model: mbert_uncased}
    enhi_ud_pos-mbert_input: {corpus: enhi_ud_pos, model: mbert_input}
    enhi_ud_pos-mbert_output: {corpus: enhi_ud_pos, model: mbert_output}
    enhi_ud_pos-distilmbert: {corpus: enhi_ud_pos, model: distilmbert}
    enhi_ud_pos-xlmr: {corpus: enhi_ud_pos, model: xlmr}
    enhi_ud_pos-character_bert: {corpus: enhi_ud_pos, model: character_bert}
    enhi_ud_pos-character_bert_input: {corpus: enhi_ud_pos, model: character_bert_input}
    enhi_ud_pos-character_bert_output: {corpus: enhi_ud_pos, model: character_bert_output}
    enhi_ud_pos-best: {corpus: enhi_ud_pos, model: best}
    enhi_icon_pos-crf: {corpus: enhi_icon_pos, model: crf}
    enhi_icon_pos-bert: {corpus: enhi_icon_pos, model: bert}
    enhi_icon_pos-mbert_uncased: {corpus: enhi_icon_pos, model: mbert_uncased}
    enhi_icon_pos-mbert_input: {corpus: enhi_icon_pos, model: mbert_input}
    enhi_icon_pos-mbert_output: {corpus: enhi_icon_pos, model: mbert_output}
    enhi_icon_pos-distilmbert: {corpus: enhi_icon_pos, model: distilmbert}
    enhi_icon_pos-xlmr: {corpus: enhi_icon_pos, model: xlmr}
    enhi_icon_pos-character_bert: {corpus: enhi_icon_pos, model: character_bert}
    enhi_icon_pos-character_bert_input: {corpus: enhi_icon_pos, model: character_bert_input}
    enhi_icon_pos-character_bert_output: {corpus: enhi_icon_pos, model: character_bert_output}
    enhi_icon_pos-best: {corpus: enhi_icon_pos, model: best}
    enbn_icon_pos-crf: {corpus: enbn_icon_pos, model: crf}
    enbn_icon_pos-bert: {corpus: enbn_icon_pos, model: bert}
    enbn_icon_pos-mbert_uncased: {corpus: enbn_icon_pos, model: mbert_uncased}
    enbn_icon_pos-mbert_input: {corpus: enbn_icon_pos, model: mbert_input}
    enbn_icon_pos-mbert_output: {corpus: enbn_icon_pos, model: mbert_output}
    enbn_icon_pos-distilmbert: {corpus: enbn_icon_pos, model: distilmbert}
    enbn_icon_pos-xlmr: {corpus: enbn_icon_pos, model: xlmr}
    enbn_icon_pos-character_bert: {corpus: enbn_icon_pos, model: character_bert}
    enbn_icon_pos-character_bert_input: {corpus: enbn_icon_pos, model: character_bert_input}
    enbn_icon_pos-character_bert_output: {corpus: enbn_icon_pos, model: character_bert_output}
    enbn_icon_pos-best: {corpus: enbn_icon_pos, model: best}
    ente_icon_pos-crf: {corpus: ente_icon_pos, model: crf}
    ente_icon_pos-bert: {corpus: ente_icon_pos, model: bert}
    ente_icon_pos-mbert_uncased: {corpus: ente_icon_pos, model: mbert_uncased}
    ente_icon_pos-mbert_input: {corpus: ente_icon_pos, model: mbert_input}
    ente_icon_pos-mbert_output: {corpus: ente_icon_pos, model: mbert_output}
    ente_icon_pos-distilmbert: {corpus: ente_icon_pos, model: distilmbert}
    ente_icon_pos-xlmr: {corpus: ente_icon_pos, model: xlmr}
    ente_icon_pos-character_bert: {corpus: ente_icon_pos, model: character_bert}
    ente_icon_pos-character_bert_input: {corpus: ente_icon_pos, model: character_bert_input}
    ente_icon_pos-character_bert_output: {corpus: ente_icon_pos, model: character_bert_output}
    ente_icon_pos-best: {corpus: ente_icon_pos, model: best}
    enes_miami_pos-crf: {corpus: enes_miami_pos, model: crf}
    enes_miami_pos-bert: {corpus: enes_miami_pos, model: bert}
    enes_miami_pos-mbert_uncased: {corpus: enes_miami_pos, model: mbert_uncased}
    enes_miami_pos-mbert_input: {corpus: enes_miami_pos, model: mbert_input}
    enes_miami_pos-mbert_output: {corpus: enes_miami_pos, model: mbert_output}
    enes_miami_pos-distilmbert: {corpus: enes_miami_pos, model: distilmbert}
    enes_miami_pos-xlmr: {corpus: enes_miami_pos, model: xlmr}
    enes_miami_pos-character_bert: {corpus: enes_miami_pos, model: character_bert}
    enes_miami_pos-character_bert_input: {corpus: enes_miami_pos, model: character_bert_input}
    enes_miami_pos-character_bert_output: {corpus: enes_miami_pos, model: character_bert_output}
    enes_miami_pos-best: {corpus: enes_miami_pos, model: best}
    enhi_tw_ner-crf: {corpus: enhi_tw_ner, model: crf}
    enhi_tw_ner-bert: {corpus: enhi_tw_ner, model: bert}
    enhi_tw_ner-mbert_uncased: {corpus: enhi_tw_ner, model: mbert_uncased}
    enhi_tw_ner-mbert_input: {corpus: enhi_tw_ner, model: mbert_input}
    enhi_tw_ner-mbert_output: {corpus: enhi_tw_ner, model: mbert_output}
    enhi_tw_ner-distilmbert: {corpus: enhi_tw_ner, model: distilmbert}
    enhi_tw_ner-xlmr: {corpus: enhi_tw_ner, model: xlmr}
    enhi_tw_ner-character_bert: {corpus: enhi_tw_ner, model: character_bert}
    enhi_tw_ner-character_bert_input: {corpus: enhi_tw_ner, model: character_bert_input}
    enhi_tw_ner-character_bert_output: {corpus: enhi_tw_ner, model: character_bert_output}
    enhi_tw_ner-best: {corpus: enhi_tw_ner, model: best}
    enes_tw_ner-crf: {corpus: enes_tw_ner, model: crf}
    enes_tw_ner-bert: {corpus: enes_tw_ner, model: bert}
    enes_tw_ner-mbert_uncased: {corpus: enes_tw_ner, model: mbert_uncased}
    enes_tw_ner-mbert_input: {corpus: enes_tw_ner, model: mbert_input}
    enes_tw_ner-mbert_output: {corpus: enes_tw_ner, model: mbert_output}
    enes_tw_ner-distilmbert: {corpus: enes_tw_ner, model: distilmbert}
    enes_tw_ner-xlmr: {corpus: enes_tw_ner, model: xlmr}
    enes_tw_ner-character_bert: {corpus: enes_tw_ner, model: character_bert}
    enes_tw_ner-character_bert_input: {corpus: enes_tw_ner, model: character_bert_input}
    enes_tw_ner-character_bert_output: {corpus: enes_tw_ner, model: character_bert_output}
    enes_tw_ner-best: {corpus: enes_tw_ner, model: best}
  selftrain:
    enhi_tw_pos_crf: {corpus: enhi_tw_pos, model: crf, pool: enhi_phinc, recipe: paper, growth: [0.1, 0.25, 0.5, 0.75]}
    enhi_tw_ner_crf: {corpus: enhi_tw_ner, model: crf, pool: enhi_phinc, recipe: paper_hi_ner}
    enes_miami_pos_crf: {corpus: enes_miami_pos, model: crf, pool: enes_calcs, recipe: paper_es_pos}
    enes_tw_ner_crf: {corpus: enes_tw_ner, model: crf, pool: enes_calcs, recipe: paper_es_ner}
    enhi_tw_pos_minilm: {corpus: enhi_tw_pos, model: minilm, pool: enhi_phinc, recipe: paper}
    enhi_tw_pos_as_published: {corpus: enhi_tw_pos, model: frozen, pool: enhi_tw_pos, recipe: paper, pool_part: held_out}
    enhi_tw_pos_200: {corpus: enhi_tw_pos, model: crf, pool: enhi_phinc, recipe: paper, labelled: 200}
    enhi_tw_pos_improved: {corpus: enhi_tw_pos, model: crf, pool: enhi_phinc, recipe: improved}
    enhi_tw_pos_200_improved: {corpus: enhi_tw_pos, model: crf, pool: enhi_phinc, recipe: improved, labelled: 200}
    enhi_tw_ner_200_improved: {corpus: enhi_tw_ner, model: crf, pool: enhi_phinc, recipe: improved, labelled: 200}
    enhi_ud_pos_improved: {corpus: enhi_ud_pos, model: crf, pool: enhi_phinc, recipe: improved}
    enhi_tw_pos_transductive: {corpus: enhi_tw_pos, model: crf, pool: enhi_tw_pos, recipe: paper, pool_part: held_out}
  entail:
    csnli-dialogue: {corpus: csnli, model: dialogue}
    csnli-dialogue_speakers: {corpus: csnli, model: dialogue_speakers}
    csnli-best: {corpus: csnli, model: best}
    csnli-nli_baseline: {corpus: csnli, model: nli_baseline}
    csnli-nli_bert: {corpus: csnli, model: nli_bert}
    csnli-nli_mbert: {corpus: csnli, model: nli_mbert}
    csnli-mod_mbert: {corpus: csnli, model: mod_mbert}
    csnli-nli_hindi_added: {corpus: csnli, model: nli_hindi_added}
    csnli-nli_mod_xnli: {corpus: csnli, model: nli_mod_xnli}
    csnli-nli_mod_snli_xnli: {corpus: csnli, model: nli_mod_snli_xnli}
    csnli-nli_xlmr_snli_xnli: {corpus: csnli, model: nli_xlmr_snli_xnli}
    csnli-nli_xlmr: {corpus: csnli, model: nli_xlmr}
    csnli-nli_devanagari: {corpus: csnli, model: nli_devanagari}
    csnli-nli_hindi: {corpus: csnli, model: nli_hindi}
    csnli-nli_english: {corpus: csnli, model: nli_english}
    csnli-nli_mod_mpe: {corpus: csnli, model: nli_mod_mpe}
    csnli-nli_mod_rename: {corpus: csnli, model: nli_mod_rename}
    csnli-nli_mod_swap: {corpus: csnli, model: nli_mod_swap}
    csnli-nli_mod_utterances: {corpus: csnli, model: nli_mod_utterances}
    csnli-nli_no_speakers: {corpus: csnli, model: nli_no_speakers}
    csnli-nli_no_hindi: {corpus: csnli, model: nli_no_hindi}
    csnli-nli_snli_500: {corpus: csnli, model: nli_snli_500}
    csnli-nli_snli_1000: {corpus: csnli, model: nli_snli_1000}
    csnli-nli_snli_2000: {corpus: csnli, model: nli_snli_2000}
    csnli-nli_snli_4000: {corpus: csnli, model: nli_snli_4000}
    csnli-nli_snli_8000: {corpus: csnli, model: nli_snli_8000}
    csnli_random-dialogue: {corpus: csnli_random, model: dialogue}
    csnli_random-dialogue_speakers: {corpus: csnli_random, model: dialogue_speakers}
    csnli_random-best: {corpus: csnli_random, model: best}
    csnli_random-nli_baseline: {corpus: csnli_random, model: nli_baseline}
    csnli_random-nli_bert: {corpus: csnli_random, model: nli_bert}
    csnli_random-nli_mbert: {corpus: csnli_random, model: nli_mbert}
    csnli_random-mod_mbert: {corpus: csnli_random, model: mod_mbert}
    csnli_random-nli_hindi_added: {corpus: csnli_random, model: nli_hindi_added}
    csnli_random-nli_mod_xnli: {corpus: csnli_random, model: nli_mod_xnli}
    csnli_random-nli_mod_snli_xnli: {corpus: csnli_random, model: nli_mod_snli_xnli}
    csnli_random-nli_xlmr_snli_xnli: {corpus: csnli_random, model: nli_xlmr_snli_xnli}
    csnli_random-nli_xlmr: {corpus: csnli_random, model: nli_xlmr}
    csnli_random-nli_devanagari: {corpus: csnli_random, model: nli_devanagari}
    csnli_random-nli_hindi: {corpus: csnli_random, model: nli_hindi}
    csnli_random-nli_english: {corpus: csnli_random, model: nli_english}
    csnli_random-nli_mod_mpe: {corpus: csnli_random, model: nli_mod_mpe}
    csnli_random-nli_mod_rename: {corpus: csnli_random, model: nli_mod_rename}
    csnli_random-nli_mod_swap: {corpus: csnli_random, model: nli_mod_swap}
    csnli_random-nli_mod_utterances: {corpus: csnli_random, model: nli_mod_utterances}
    csnli_random-nli_no_speakers: {corpus: csnli_random, model: nli_no_speakers}
    csnli_random-nli_no_hindi: {corpus: csnli_random, model: nli_no_hindi}
    csnli_random-nli_snli_500: {corpus: csnli_random, model: nli_snli_500}
    csnli_random-nli_snli_1000: {corpus: csnli_random, model: nli_snli_1000}
    csnli_random-nli_snli_2000: {corpus: csnli_random, model: nli_snli_2000}
    csnli_random-nli_snli_4000: {corpus: csnli_random, model: nli_snli_4000}
    csnli_random-nli_snli_8000: {corpus: csnli_random, model: nli_snli_8000}
    csnli_official-dialogue: {corpus: csnli_official, model: dialogue}
    csnli_official-dialogue_speakers: {corpus: csnli_official, model: dialogue_speakers}
    csnli_official-best: {corpus: csnli_official, model: best}
    csnli_official-nli_baseline: {corpus: csnli_official, model: nli_baseline}
    csnli_official-nli_bert: {corpus: csnli_official, model: nli_bert}
    csnli_official-nli_mbert: {corpus: csnli_official, model: nli_mbert}
    csnli_official-mod_mbert: {corpus: csnli_official, model: mod_mbert}
    csnli_official-nli_hindi_added: {corpus: csnli_official, model: nli_hindi_added}
    csnli_official-nli_mod_xnli: {corpus: csnli_official, model: nli_mod_xnli}
    csnli_official-nli_mod_snli_xnli: {corpus: csnli_official, model: nli_mod_snli_xnli}
    csnli_official-nli_xlmr_snli_xnli: {corpus: csnli_official, model: nli_xlmr_snli_xnli}
    csnli_official-nli_xlmr: {corpus: csnli_official, model: nli_xlmr}
    csnli_official-nli_devanagari: {corpus: csnli_official, model: nli_devanagari}
    csnli_official-nli_hindi: {corpus: csnli_official, model: nli_hindi}
    csnli_official-nli_english: {corpus: csnli_official, model: nli_english}
    csnli_official-nli_mod_mpe: {corpus: csnli_official, model: nli_mod_mpe}
    csnli_official-nli_mod_rename: {corpus: csnli_official, model: nli_mod_rename}
    csnli_official-nli_mod_swap: {corpus: csnli_official, model: nli_mod_swap}
    csnli_official-nli_mod_utterances: {corpus: csnli_official, model: nli_mod_utterances}
    csnli_official-nli_no_speakers: {corpus: csnli_official, model: nli_no_speakers}
    csnli_official-nli_no_hindi: {corpus: csnli_official, model: nli_no_hindi}
    csnli_official-nli_snli_500: {corpus: csnli_official, model: nli_snli_500}
    csnli_official-nli_snli_1000: {corpus: csnli_official, model: nli_snli_1000}
    csnli_official-nli_snli_2000: {corpus: csnli_official, model: nli_snli_2000}
    csnli_official-nli_snli_4000: {corpus: csnli_official, model: nli_snli_4000}
    csnli_official-nli_snli_8000: {corpus: csnli_official, model: nli_snli_8000}
