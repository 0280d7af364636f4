import pytest
from hypothesis import given
from hypothesis import strategies as st

from cscore import tokenize


@pytest.mark.parametrize(
    "token",
    [
        *("@ravi_k", "#chai_पर", "https://example.org/a?b=1#c", "www.example.org/x"),
        *("कुल", "क्\u200dषमा", "ज़िंदगी", "مَرْحَبًا", "👨‍👩‍👧", "🇮🇳", "👍🏽", "❤️", "1️⃣", ":)"),
        *("don't", "saath-saath", "10:30pm", "1,500", "a.b@example.org", "U.P.", "?!"),
    ],
)
def test_kept_whole(token):
    assert tokenize(f"dekho ({token} , theek") == ["dekho", "(", token, ",", "theek"]


def test_signs_are_split_from_words_links_and_each_other():
    assert tokenize("ठीक है। ok😂😂 (https://example.org/a), bas.") == [
        *("ठीक", "है", "।", "ok", "😂", "😂", "(", "https://example.org/a", ")", ",", "bas", "."),
    ]


@given(st.text(st.characters(exclude_categories=["C"])))
def test_no_visible_character_is_lost(text):
    assert "".join(tokenize(text)) == "".join(text.split())


def test_a_run_of_flags_is_split_in_pairs():
    assert tokenize("🇮🇳🇵🇰" * 500 + "🇮🇳\ufe0f🇮") == ["🇮🇳", "🇵🇰"] * 500 + ["🇮🇳\ufe0f", "🇮"]
