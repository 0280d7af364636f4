from cscore import Sentence
from cscore.data.prepared import Corpus, CorpusInfo
from cscore.data.splits import Fold
from cscore.experiments import identify


def test_language_ids_never_come_from_a_model_that_saw_the_sentence(sentences):
    target = Sentence("t", ("zzyx",) * 6)
    teaching = sentences[:30] + [target.with_labels("lid", ["leak"] * 6)] * 10
    info = CorpusInfo(name="t", task="lid", credit="", licence="", sample=True, language_ids="gold")
    teacher = Corpus(info, teaching, [Fold(list(range(1, len(teaching))), [], [0])])
    [identified], record = identify.identify([target], teacher)
    assert "leak" not in identified.lang
    assert record["cleared"] == 10
