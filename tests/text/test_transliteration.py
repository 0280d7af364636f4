import json
import pickle
from collections import Counter

import pytest

from cscore import InputError, Sentence
from cscore.ready.transliteration import transliterated
from cscore.text.earlier_spellings import stored_transliterator
from cscore.text.spelling import SpellingModel
from cscore.text.transliteration import (
    FILE,
    Transliterator,
    shipped_transliterator,
)
from ready_models import transliteration as making
from ready_models.letter_alignment import aligned

WORDS = "कल kal, मल mal, नल nal, कम kam, मन man, काम kaam, नाम naam, माल maal, कान kaan, लाल laal"
PAIRS = [tuple(entry.split()) for entry in WORDS.split(", ")]
LABELS = {"h": ("hi", "X"), "e": ("en", "X"), "n": ("other", "PROPN"), ".": ("other", "X")}


def native(text, model=None):
    words = text.split()
    return " ".join((model or shipped_transliterator()).to_native(words, [True] * len(words)))


def tagged(text, labels):
    languages, tags = zip(*map(LABELS.get, labels), strict=True)
    return Sentence.of_text("1", text).with_labels("lid", languages).with_labels("pos", tags)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("usne kaha ki ram ki kitab achi hai", "उसने कहा कि राम की किताब अच्छी है"),
        ("main kal ghar main tha", "मैं कल घर में था"),
        ("log aa rahe hai", "लोग आ रहे हैं"),
    ],
)
def test_the_neighbouring_words_decide(typed, written):
    assert native(typed) == written


def test_chat_spellings_and_drawn_out_letters_are_read():
    assert native("nhi nahii NAHI yaaaar kr-ke bht") == "नहीं नहीं नहीं यार कर-के बहुत"


def test_what_cannot_be_spelt_stays():
    words = ["ab" * 100, "é", "😀", "", "कल"]
    assert shipped_transliterator().to_native(words, [True] * 5) == words
    assert shipped_transliterator().to_roman("कल, 5 ok। " + "क" * 99) == "kal, 5 ok। " + "क" * 99


def test_spellings_have_probabilities_and_the_likeliest_comes_first():
    spellings = shipped_transliterator().spellings("नहीं")
    assert [*spellings][:2] == ["nahi", "nhi"]
    assert sum(spellings.values()) == pytest.approx(1)


def test_english_links_spacing_and_punctuation_stay():
    text = " kal  meeting\thai?! @ghar #ghar ghar.com/kal &amp; 😀\n"
    assert transliterated(tagged(text, "heh.hhh.."), "native") == (
        " कल  meeting\tहै?! @ghar #ghar ghar.com/kal &amp; 😀\n"
    )


def test_roman_gives_one_spelling_and_keeps_capitals_names_and_links():
    sentence = tagged("Nhi nahii नहीं NHI Raam plz #नहीं x.com/नहीं", "hhhhneh.")
    assert transliterated(sentence, "roman") == "Nahi nahi nahi NAHI Raam plz #नहीं x.com/नहीं"


@pytest.mark.parametrize(
    ("text", "labels", "written"),
    [
        ("Neha kal Pune mein thi", "nhnhh", "नेहा कल पुणे में थी"),
        ("Rahul Gandhi ne kaha", "nnhh", "राहुल गांधी ने कहा"),
        ("yaar I met Neha today", "heene", "यार I met Neha today"),
        ("IPL aur iPhone", "nhn", "IPL और iPhone"),
    ],
)
def test_a_name_follows_the_words_beside_it(text, labels, written):
    assert transliterated(tagged(text, labels), "native") == written


def test_other_languages_and_scripts_are_refused():
    sentence = Sentence.of_text("1", "illa")
    for unfit in sentence, sentence.with_labels("lid", ["ta"]):
        with pytest.raises(InputError, match="Use the pair hi-en"):
            transliterated(unfit, "native")
    with pytest.raises(InputError, match="Use native or roman"):
        transliterated(tagged("kal", "h"), "hindi")


def test_links_spell_out_both_sides_of_a_word():
    assert [tuple(map("".join, zip(*word, strict=True))) for word in aligned(PAIRS)] == PAIRS


def test_training_learns_from_context_and_gives_the_same_bytes_twice(tmp_path):
    text = [["नाम", "काम"], ["माल", "कम"]] * 50
    typed = Counter(PAIRS) + Counter({("काम", "kam"): 5, ("कम", "kam"): 5})
    for name in "first", "second":
        letters, common = SpellingModel.train(aligned(PAIRS)), {word: 0.1 for word, _ in PAIRS}
        (tmp_path / name).mkdir()
        tables = making.word_tables(letters, common, typed, [])
        making.with_context(tables, text, [[("kal", "कल")]]).write(tmp_path / name)
    assert (tmp_path / "first" / FILE).read_bytes() == (tmp_path / "second" / FILE).read_bytes()
    model = pickle.loads(pickle.dumps(Transliterator.read(tmp_path / "first")))
    spelt = [native(words, model) for words in ("naam kam", "maal kam", "maan")]
    assert spelt == ["नाम काम", "माल कम", "मान"]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("spellings.json", {"kal": "काल", "man": "मान"}),
        (
            "transliteration.json",
            {"words": ["क ka,ल l", "क k,ा a,ल l", "म m,ा aa,न n"], "usage": {"काल": 9}},
        ),
    ],
)
def test_a_stored_model_keeps_its_table_when_it_is_saved_again(name, table, tmp_path):
    (tmp_path / name).write_text(json.dumps(table))
    (again := tmp_path / "again").mkdir()
    stored_transliterator(tmp_path).write(again)
    model = pickle.loads(pickle.dumps(stored_transliterator(again)))
    assert native("kal maan xyz", model) == "काल मान xyz"
    assert model.to_native(["kal"], [False]) == ["kal"]
