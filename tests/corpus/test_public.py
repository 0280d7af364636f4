import json

from cscore import Pair
from cscore.corpus.public import read_csnli, read_phinc, read_singh_ner


def test_entity_csv(file):
    rows = 'Sent,Word,Tag\r\n0,Asha ,B-Per\r\n0,",",Other\r\n""\r\n1,\xa0,Other\r\n2,NA,Other'
    read = read_singh_ner(file(rows))
    assert [(s.tokens, s.ner) for s in read] == [(("Asha", ","), ("B-PER", "O")), (("NA",), ("O",))]


def test_a_pool_sentence_may_span_lines(file):
    [sentence] = read_phinc(file('Sentence,English_Translation\n"chalo\n\nghar",let us go home\n'))
    assert sentence.tokens == ("chalo", "ghar")


def test_an_utterance_on_two_lines_does_not_swap_later_speakers(file):
    scenes = [{"ID": 9, "Conversation": "ASHA:\nRuko\nAbhi aayi .\nDR. DEV\nOk\n"}]
    rows = [{"ID": i, "Premise ID": "9", "Hypothesis": " h ", "Label": "entailed"} for i in (1, 2)]
    read = read_csnli(file(json.dumps(rows), "p"), file(json.dumps(scenes), "s"), file("2\n", "i"))
    assert read == [Pair("2", "ASHA : Ruko Abhi aayi . ## DR. DEV : Ok", "h", "entailment")]
