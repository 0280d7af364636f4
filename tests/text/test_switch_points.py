import pytest

from cscore import InputError, switch_points
from cscore.text.languages import language_code
from cscore.text.switch_points import leans

LANGUAGES = ["other", "en", "en", "hi", "other", "other", "en", "other", "en", "es"]


def found(rule):
    return [(p.previous, p.index, p.direction) for p in switch_points(LANGUAGES, rule)]


def test_a_switch_reaches_over_neutral_tokens():
    assert found("skip-neutral") == [(2, 3, "en>hi"), (3, 6, "hi>en"), (8, 9, "en>es")]


def test_a_neutral_token_breaks_the_chain_under_adjacent():
    assert found("adjacent") == [(2, 3, "en>hi"), (8, 9, "en>es")]


def test_an_unknown_rule_is_refused():
    with pytest.raises(InputError, match="skip-neutral, adjacent"):
        found("nearby")


def test_a_sentence_leans_only_where_it_switches_more_often_than_back():
    assert leans(["tr", "de", "tr", "de"], "tr>de")
    assert not leans(["tr", "de", "tr", "de"], "de>tr")
    assert not leans(["tr", "de", "tr"], "tr>de")


@pytest.mark.parametrize(
    ("label", "code"),
    [("EN", "en"), ("eng", "en"), (" Hin ", "hi"), ("lang1", "lang1"), ("Quechua", "qu")]
    + [(label, "other") for label in ("rest", "univ", "NE", "O", "mixed", "")],
)
def test_spellings_of_languages(label, code):
    assert language_code(label) == code
