# Other people's figures, in percent. None comes from cscore. CITATION.bib has the papers.
enhi_tw_pos:
  figure: 91.03
  source: &chopra Chopra et al. (2021), Table 2, its best row or the baseline that it cites
  difference: The same 1,489 tweets, in cscore's own folds.
  models:
    bert: 84.01
    mbert_uncased: 89.27
    mbert_input: 89.74
    mbert_output: 88.89
    distilmbert: 90.28
    xlmr: 90.74
    character_bert: 90.89
    character_bert_input: 91.02
    character_bert_output: 90.25
enhi_ud_pos:
  figure: 90.93
  source: *chopra
  difference: The test text is not public, so the dev split is tested.
enhi_icon_pos:
  figure: 87.24
  source: *chopra
  difference: The coarse tags of three ICON sources together, in cscore's own folds.
enbn_icon_pos:
  figure: 82.87
  source: *chopra
  difference: Three ICON sources together, with corrected language ids, in cscore's own folds.
ente_icon_pos:
  figure: 82.52
  source: *chopra
  difference: Three ICON sources together, in folds that keep repeated sentences on one side.
enes_miami_pos:
  figure: 97.01
  source: *chopra
  difference: The folds are cscore's own, and keep each conversation whole.
enhi_tw_ner:
  figure: 78.21
  source: *chopra
  difference: GLUECoS's corpus in cscore's own folds. The paper's own rows are on LinCE's corpus.
enes_tw_ner:
  figure: 69.17
  source: *chopra
  difference: About half of the training tweets can be had, and the dev split is tested.
csnli_official:
  figure: 62.41
  source: Chakravarthy, Umapathy and Black (2020), Table 4, its best row
  difference: The same split. Every test premise is also in training, which can give labels away.
  models:
    nli_mbert: 60.85
    mod_mbert: 62.41
enhi_sentimix:
  figure: 75.0
  source: Patwa et al. (2020), the best system of SemEval 2020's Task 9
  difference: The same test. Training is cleared of the dev and test tweets that it repeats.
