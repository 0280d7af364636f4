# Other people's figures, in percent. None comes from cscore, and most are on other splits.
source: >-
  Chopra et al., Switch Point biased Self-Training: Re-purposing Pretrained Models for
  Code-Switching (2021), Table 2: its best row, or the baseline that it cites where that is higher
tagging:
  enhi_tw_pos: 91.03
  enhi_ud_pos: 90.93
  enhi_icon_pos: 87.24
  enbn_icon_pos: 82.87
  ente_icon_pos: 82.52
  enes_miami_pos: 97.01
  enhi_tw_ner: 78.21
  enes_tw_ner: 69.17
entailment_source: >-
  Chakravarthy, Umapathy and Black, Detecting Entailment in Code-Mixed Hindi-English Conversations
  (2020), Table 4: its best row
entailment:
  csnli_official: 62.41
