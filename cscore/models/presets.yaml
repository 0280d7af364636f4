# Named settings. `preset` starts from another name. With a `source` and no `kind`, a preset is of
# the kind that fine-tunes for the task. A kind's name and an encoder's alias need no entry.
any:
  fast: {preset: crf}
  best: {kind: frozen}
  hi-en: {kind: ready, start: hi-en}
  es-en: {kind: ready, start: es-en}
  xlmr_crf: {source: xlmr, lexical: 1, entity_factor: 0.5, constrained: true}
  minilm: {source: minilm, learning_rate: 0.0002}
  xlmr_large: {source: xlmr_large, learning_rate: 0.00002}

  # The other rows of Table 2 in Chopra et al., and a character front end that needs no download.
  mbert_input: {kind: encoder, source: mbert_uncased, language: input}
  mbert_output: {kind: encoder, source: mbert_uncased, language: output}
  character_bert: {kind: encoder, source: helboukkouri/character-bert, front_end: character_bert}
  character_bert_input: {preset: character_bert, language: input}
  character_bert_output: {preset: character_bert, language: output}
  bytecnn_minilm: {kind: encoder, source: minilm, front_end: characters, learning_rate: 0.0002}
  bytecnn_input: {preset: bytecnn_minilm, language: input}
  bytecnn_output: {preset: bytecnn_minilm, language: output}

  dialogue_speakers: {kind: dialogue, rename: true, swap: true, balance: false}

  # Table 4 of Chakravarthy et al.
  nli_bert: {kind: pair, source: bert}
  nli_mbert: {kind: pair, source: mbert}
  nli_baseline: {preset: nli_mbert, epochs: 5, early_stopping: false}
  nli_hindi_added: {preset: nli_mbert, translate: hi, translated: add}
  mod_mbert: {preset: nli_mbert, adapt: [enhi_scenes, enhi_phinc]}
  nli_mod_xnli: {preset: mod_mbert, extra: [xnli_hi]}
  nli_mod_snli_xnli: {preset: mod_mbert, extra: [snli, xnli_hi]}
  nli_xlmr: {kind: pair, source: xlmr_large}
  nli_xlmr_snli_xnli: {preset: nli_xlmr, extra: [snli, xnli_hi]}
  # Their other techniques, their probes, and a sweep of the number of added pairs.
  nli_devanagari: {preset: nli_mbert, script: devanagari}
  nli_hindi: {preset: nli_mbert, translate: hi}
  nli_english: {preset: nli_mbert, translate: en}
  nli_mod_mpe: {preset: mod_mbert, extra: [mpe]}
  nli_mod_rename: {preset: mod_mbert, rename: true}
  nli_mod_swap: {preset: mod_mbert, swap: true}
  nli_mod_utterances: {preset: mod_mbert, architecture: utterances}
  nli_no_speakers: {preset: nli_bert, hide: speakers}
  nli_no_hindi: {preset: nli_bert, hide: hindi}
  nli_snli_500: {preset: nli_snli_4000, extra_pairs: 500}
  nli_snli_1000: {preset: nli_snli_4000, extra_pairs: 1000}
  nli_snli_2000: {preset: nli_snli_4000, extra_pairs: 2000}
  nli_snli_4000: {preset: nli_mbert, extra: [snli], extra_pairs: 4000}
  nli_snli_8000: {preset: nli_snli_4000, extra_pairs: 8000}
  # Each technique as one change to a base that learns on two cores.
  tuned:
    {kind: pair, source: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli, turns: 1, restate: true,
     script: devanagari, top_layers: 1, epochs: 1, batch_size: 16, learning_rate: 0.0001,
     extra_pairs: 300, folds: 4}
  tuned_roman: {preset: tuned, script: roman}
  tuned_hindi: {preset: tuned, translate: hi}
  tuned_english: {preset: tuned, translate: en}
  tuned_hindi_added: {preset: tuned_hindi, translated: add}
  tuned_snli: {preset: tuned, extra: [snli]}
  tuned_xnli: {preset: tuned, extra: [xnli_hi]}
  tuned_mpe: {preset: tuned, extra: [mpe]}
  tuned_rename: {preset: tuned, rename: true}
  tuned_swap: {preset: tuned, swap: true}
  tuned_adapted: {preset: tuned, adapt: [enhi_scenes, enhi_phinc], adapt_sentences: 2000}
  tuned_utterances: {preset: tuned, architecture: utterances, turns: null}
  tuned_no_speakers: {preset: tuned, hide: speakers}
  tuned_no_hindi: {preset: tuned, hide: hindi}
  tuned_two_turns: {preset: tuned, turns: 2}
  tuned_five_epochs: {preset: tuned, epochs: 5}
  tuned_features: {preset: tuned, features: 1}

# What a name means for one task.
nli:
  fast: {preset: dialogue}
  best: {kind: stack, conflicts: true}
  minilm: {source: minilm, learning_rate: 0.00005}
  xlmr_large: {source: xlmr_large}
classify:
  fast: {preset: linear}
