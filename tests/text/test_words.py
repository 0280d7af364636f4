"""Scripts, Roman spellings, word models and the names of pairs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cscore.text.languages import pair_named
from cscore.text.romanisation import romanised, spellings
from cscore.text.scripts import script_of, usual_scripts
from cscore.text.word_models import WordModel, folded


@pytest.mark.parametrize(
    ("script", "tokens"),
    [
        ("Latin", "kal mañana don't 𝐛𝐨𝐥𝐝 xerox"),
        ("Devanagari", "है आई.आई.टी."),
        ("Kana", "です カメラ"),
        ("Han", "会议"),
        (None, "। 12 १२ 5pm 😅 :P xD @asha #weekend https://a.in/b example.org a@b.in ..."),
    ],
)
def test_the_script_of_a_token(script, tokens):
    assert {script_of(token) for token in tokens.split()} == {script}


def test_a_stray_word_makes_no_script_usual():
    assert usual_scripts(["kal"] * 500 + ["है"]) == {"Latin"}
    assert usual_scripts(["kal"] * 50 + ["है"]) == {"Latin", "Devanagari"}


def test_hindi_is_romanised_as_people_type_it():
    native = "मैं कल दिल्ली में समझना नहीं चाहिए करना रहा हूँ वह मुंबई ज़रा गए न १२ । meeting"
    roman = "main kal dilli mein samajhna nahi chahiye karna raha hoon wo mumbai zara gaye na 12 ."
    assert [*map(romanised, native.split())] == [*roman.split(), "meeting"]
    assert {"nahi", "nahin", "nhi"} <= spellings("नहीं").keys()


@given(st.text(st.characters(min_codepoint=0x900, max_codepoint=0xD7F), min_size=1))
def test_any_word_of_an_indian_script_has_a_spelling(word):
    assert romanised(word)
    assert 0 < sum(spellings(word).values()) <= 1 + 1e-9


def test_case_and_drawn_out_letters_say_nothing_of_the_language():
    words = ["İstanbul", "Sooooo", "don’t", "man\u0303ana"]
    assert [*map(folded, words)] == ["istanbul", "soo", "don't", "mañana"]


def test_a_word_model_prefers_common_words_and_then_familiar_spellings():
    model = WordModel.of_shares({"kalam": 0.5, "Kalam": 0.25, "kamal": 0.25})
    assert model.zipf == {"kalam": 888, "kamal": 840}  # 0.75 and 0.25 of a billion
    ranked = ["kalam", "kamal", "kalamal", "xyzzy"]
    assert sorted(ranked, key=model.log_probability, reverse=True) == ranked


def test_a_pair_is_the_same_in_either_order():
    assert pair_named("en-hi") == pair_named("HIN-eng") == ("hi", "en")
    assert pair_named("ne-en") == ("nep", "en")
    assert pair_named("tr-de") == pair_named("de-tr")
    assert [*map(pair_named, ("en-en", "mix-en", "my-model", "models/hi-en"))] == [None] * 4
