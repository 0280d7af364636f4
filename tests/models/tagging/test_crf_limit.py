import pytest

from cscore import InputError, Sentence, train_tagger


def trained(labels):
    data = [Sentence(str(n), (f"w{n}",), pos=(f"T{n}",)) for n in range(labels)]
    return train_tagger(data, task="pos", settings={"iterations": 5})


def test_a_crf_takes_a_fine_tag_set_and_refuses_more():
    assert trained(150).tag([["w7"]]) == [["T7"]]
    with pytest.raises(InputError, match=r"151 different pos labels.*limit is 150.*encoder"):
        trained(151)
