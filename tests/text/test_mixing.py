from pytest import approx

from cscore import Sentence, inspect_corpus
from cscore.text.mixing import mixing_statistics


def test_a_worked_example():
    codes = ["en", "en", "hi", "hi", "other", "other", "hi", "hi", "en", "en", "en", "hi", "hi"]
    expected = [45.4545, 0.98361, 0.3, 0.99403, -0.48351, 1]
    assert list(mixing_statistics([codes]).values()) == approx(expected, abs=5e-5)


def test_the_end_of_a_sentence_is_no_switch():
    found = mixing_statistics([["tr", "tr"], ["de", "de"], ["other"]])
    assert (found["cmi"], found["i_index"], found["m_index"], found["entropy"]) == (0, 0, 1, 1)


def test_without_languages_there_is_nothing_to_measure():
    assert set(mixing_statistics([["other"]]).values()) == {None}


def m_index(**tokens):
    codes = tuple(code for code, count in tokens.items() for _ in range(count))
    return inspect_corpus([Sentence("1", ("w",) * len(codes), codes)])["mixing"]["m_index"]


def test_stray_languages_leave_the_m_index_as_it_is():
    assert m_index(hi=50, en=50, fr=1) == m_index(hi=50, en=50, fr=2, de=1, es=1) == 1


def test_a_real_third_language_and_a_rare_second_count_in_the_m_index():
    assert m_index(hi=45, en=45, fr=10) == approx((1 - 0.415) / (2 * 0.415))
    assert m_index(hi=99, en=1) == approx((1 - 0.9802) / 0.9802)
