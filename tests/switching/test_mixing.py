from pytest import approx

from cscore.switching.mixing import mixing_statistics


def test_a_worked_example():
    codes = ["en", "en", "hi", "hi", "other", "other", "hi", "hi", "en", "en", "en", "hi", "hi"]
    expected = [45.4545, 0.98361, 0.3, 0.99403, -0.48351, 1]
    assert list(mixing_statistics([codes]).values()) == approx(expected, abs=5e-5)


def test_the_end_of_a_sentence_is_no_switch():
    found = mixing_statistics([["tr", "tr"], ["de", "de"], ["other"]])
    assert (found["cmi"], found["i_index"], found["m_index"], found["entropy"]) == (0, 0, 1, 1)


def test_without_languages_there_is_nothing_to_measure():
    assert set(mixing_statistics([["other"]]).values()) == {None}
