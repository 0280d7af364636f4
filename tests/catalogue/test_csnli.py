import json

from cscore import Pair
from cscore.catalogue.readers import read_csnli


def test_an_utterance_on_two_lines_does_not_swap_later_speakers(file):
    scenes = [{"ID": 9, "Conversation": "ASHA:\nRuko\nAbhi aayi .\nDR. DEV\nOk\n"}]
    rows = [{"ID": i, "Premise ID": "9", "Hypothesis": " h ", "Label": "entailed"} for i in (1, 2)]
    read = read_csnli(file(json.dumps(rows), "p"), file(json.dumps(scenes), "s"), file("2\n", "i"))
    assert read == [Pair("2", "ASHA : Ruko Abhi aayi . ## DR. DEV : Ok", "h", "entailment")]
