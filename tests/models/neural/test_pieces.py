import pytest
from hypothesis import given
from hypothesis import strategies as st

from cscore.models.neural.encoders import load_token_classifier, load_tokenizer
from cscore.models.neural.windows import PieceSplitter, windows_of


@pytest.fixture(scope="module")
def parts(tiny_encoder):
    model, tokenizer = load_token_classifier(tiny_encoder, ["A"]), load_tokenizer(tiny_encoder)
    return PieceSplitter(tokenizer, model.config, 4), tokenizer


def test_a_long_word_keeps_its_start_and_end_and_an_empty_one_gets_a_piece(parts):
    splitter, tokenizer = parts
    pieces = map(tokenizer.convert_ids_to_tokens, splitter.pieces(["karenge", "\u200d", "[SEP]"]))
    assert list(pieces) == [["k", "##a", "##r", "##e"], ["[UNK]"], ["[", "s", "##e", "]"]]


@given(
    st.lists(st.text("abcd", min_size=1, max_size=6), min_size=1, max_size=9), st.integers(1, 30)
)
def test_windows_fit_and_point_at_each_words_first_piece_once(parts, words, repeats):
    splitter, tokenizer = parts
    words = words * repeats
    windows = windows_of([words], splitter)
    assert [i for window in windows for i in window.words] == list(range(len(words)))
    assert max(len(window.units) for window in windows) <= 64
    firsts = [window.units[position] for window in windows for position in window.positions]
    assert tokenizer.convert_ids_to_tokens(firsts) == [word[0] for word in words]


def test_words_at_a_cut_have_context_on_both_sides(parts):
    first, second, *_ = windows_of([["a"] * 200], parts[0])
    assert len(first.units) - first.positions[-1] > 10
    assert second.positions[0] > 10
