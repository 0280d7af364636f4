# Named settings. `preset` starts from another name. With a `source` and no `kind`, a preset is of
# the kind that fine-tunes for the task. A kind's name and an encoder's alias need no entry.
any:
  fast: {preset: crf}
  best: {source: xlmr, lexical: 1, entity_factor: 0.5, constrained: true}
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
  # Each technique at a size that two cores can run.
  small_plain:
    {kind: pair, source: minilm, folds: 1, epochs: 1, batch_size: 16, learning_rate: 0.00005, max_length: 64}
  small_windows: {preset: small_plain, long_premise: window}
  small_adapted: {preset: small_plain, adapt: [enhi_scenes, enhi_phinc], adapt_sentences: 4000}
  small_devanagari: {preset: small_plain, script: devanagari}
  small_hindi: {preset: small_plain, translate: hi}
  small_hindi_added: {preset: small_hindi, translated: add}
  small_english: {preset: small_plain, translate: en}
  small_english_t5:
    {preset: small_english, translator: google/flan-t5-small, prompt: "Translate to English: "}
  small_snli: {preset: small_plain, extra: [snli]}
  small_xnli: {preset: small_plain, extra: [xnli_hi, xnli_en], extra_order: first}
  small_mpe: {preset: small_plain, extra: [mpe], extra_pairs: 1000, extra_selection: similar}
  small_speakers: {preset: small_plain, rename: true, swap: true}
  small_utterances: {preset: small_plain, architecture: utterances}
  small_no_speakers: {preset: small_plain, hide: speakers}
  small_no_hindi: {preset: small_plain, hide: hindi}

# What a name means for one task.
nli:
  fast: {preset: dialogue}
  best: {kind: stack}
  minilm: {source: minilm, learning_rate: 0.00005}
  xlmr_large: {source: xlmr_large}
classify:
  fast: {preset: linear}
  best: {source: minilm, lexical: 1, epochs: 4, learning_rate: 0.0001}
