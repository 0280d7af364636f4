# What the dashboard calls the catalogue's corpora and the presets. Any other keeps its own name.
corpora:
  enhi_tw_pos: Hindi-English tweets, POS
  enhi_ud_pos: Hindi-English UD, POS
  enhi_ud_pos in Devanagari: the same in Devanagari
  enhi_icon_pos: Hindi-English ICON, POS
  enbn_icon_pos: Bengali-English ICON, POS
  ente_icon_pos: Telugu-English ICON, POS
  enes_miami_pos: Spanish-English Miami, POS
  trde_sagt_pos: Turkish-German SAGT, POS
  arfr_arabizi_pos: Arabic-French Arabizi, POS
  arfr_arabizi_ner: Arabic-French Arabizi, NER
  enhi_tw_ner: Hindi-English tweets, NER
  enes_tw_ner: Spanish-English tweets, NER
  enhi_lid: Hindi-English tweets, LID
  enes_lid: Spanish-English tweets, LID
  enhi_sentimix: Hindi-English SentiMix
  enes_sentiment: Spanish-English sentiment
  enhi_phinc: Hindi-English PHINC
  enhi_hinglid: Hindi-English HingLID
  enhi_blogs: Hindi-English blogs
  enhi_top: Hindi-English TOP
  enhi_scenes: Hindi-English film scenes
  enes_calcs: Spanish-English CALCS
  enes_lid_pool: Spanish-English tweets, pool
  csnli: CS-NLI, unseen dialogues
  csnli_films: CS-NLI, unseen films
  csnli_random: CS-NLI, random folds
  csnli_official: CS-NLI, official split
  sample_pos: Sample, POS
  sample_ner: Sample, NER
  sample_lid: Sample, LID
  sample_sentiment: Sample, sentiment
  sample_pool: Sample, pool
  sample_nli: Sample, entailment
models:
  best: Ensemble
  crf: CRF
  student: Student
  by_source: CRF by source
  frozen: Frozen encoder
  xlmr_crf: XLM-R with CRF
  linear: Linear
  bert: BERT
  mbert: mBERT
  mbert_uncased: mBERT uncased
  mbert_input: mBERT, language in
  mbert_output: mBERT, language out
  distilmbert: DistilmBERT
  minilm: MiniLM
  xlmr: XLM-R
  xlmr_large: XLM-R large
  character_bert: CharacterBERT
  character_bert_input: CharacterBERT, language in
  character_bert_output: CharacterBERT, language out
  bytecnn_minilm: Byte CNN
  bytecnn_input: Byte CNN, language in
  bytecnn_output: Byte CNN, language out
  dialogue: Dialogue features
  dialogue_speakers: Dialogue features, speaker copies
  nli_mbert: mBERT
  mod_mbert: mod-mBERT
  nli_mod_utterances: mod-mBERT, by utterance
  nli_xlmr: XLM-R
  nli_xlmr_snli_xnli: XLM-R, with SNLI and XNLI
  tuned: Tuned NLI
  tuned_roman: Tuned NLI, not transliterated
  tuned_hindi: Tuned NLI, in Hindi
  tuned_english: Tuned NLI, in English
  tuned_hindi_added: Tuned NLI, Hindi added
  tuned_snli: Tuned NLI, with SNLI
  tuned_xnli: Tuned NLI, with XNLI
  tuned_mpe: Tuned NLI, with MPE
  tuned_rename: Tuned NLI, speakers renamed
  tuned_swap: Tuned NLI, roles swapped
  tuned_adapted: Tuned NLI, adapted
  tuned_utterances: Tuned NLI, by utterance
  tuned_no_speakers: Tuned NLI, speakers hidden
  tuned_no_hindi: Tuned NLI, Hindi hidden
  tuned_two_turns: Tuned NLI, two turns
  tuned_five_epochs: Tuned NLI, best of five epochs
  tuned_features: Tuned NLI, with features
  spacy: spaCy
  smollm: SmolLM2
