import json
from itertools import product
from math import prod
from pathlib import Path

import pytest

import cscore
from cscore import InputError, InputWarning, Sentence
from cscore.cli.options import identified
from cscore.models.frequency import FrequencySettings, FrequencyTagger, _posteriors

SWAHILI = "mimi nina kazi nyingi leo lakini kesho tutaenda sokoni kununua chakula na matunda. "
KANNADA = """\
ee movie tumba chennagide super acting
trailer nodide sir song kuda super
nanage ee song tumba ishta aytu
movie yavaga release agutte sir
nimma acting nodi khushi aytu
naale friends jothe movie ge hogtini
ivattu namma ooralli tumba male bantu
amma maneyalli bisi oota maadidaare
nanna tamma college ge late aagi hoda
ee story nanage swalpa artha aagilla
hero entry maatra sakkath aagide guru
neevu yaake innu ticket book maadilla
naavu ellaru seri first show nodtivi
avaru helida maatu nija anta gottaytu
ee haadu dina beligge keltini naanu
nimma team ge olleyadu aagali sir
munde inthaha movie innu barali anta aase
nanna phone alli charge illa eega
"""


def trained(pair, sentences=(), **text):
    return FrequencyTagger.train(sentences, FrequencySettings(pair=pair, text=text))


def test_hindi_is_known_in_both_scripts_with_no_labels():
    words = cscore.tokenize("kal meeting है but mujhe nhi pata , @asha 10 😅")
    ids = "hi en hi en hi hi hi other other other other"
    assert trained("en-hi").tag([words]) == [ids.split()]


def test_a_corpus_gets_ids_by_naming_its_pair_and_keeps_those_that_it_has(capsys):
    own = Sentence("2", ("ja",), ("xx",))
    bare = Sentence.of_text("1", "Yarın sınavım var aber ich habe nichts gelernt.")
    first, second = identified([bare, own], Path("tr-de"), "auto")
    assert first.lang == ("tr",) * 3 + ("de",) * 5 + ("other",)
    assert second == own
    assert "word lists of de-tr" in capsys.readouterr().err


def test_a_language_with_no_list_is_learnt_from_raw_text(file):
    model = trained("sw-en", sw=str(file(SWAHILI * 10, "sw.txt")))
    words = ["kesho", "tutanunua", "the", "tickets"]
    assert model.tag([words]) == [["sw", "sw", "en", "en"]]


def test_the_share_of_each_language_is_estimated_from_the_text(file):
    text = {"sw": str(file("ba na " * 50, "sw.txt")), "yo": str(file("ko na " * 50, "yo.txt"))}
    for usual, rare, code in (("ba", "ko", "sw"), ("ko", "ba", "yo")):
        sentences = [Sentence("1", (usual,) * 9 + (rare,))] * 100
        model = trained("sw-yo", sentences, **text)
        assert max(model.share, 1 - model.share) == pytest.approx(0.9, abs=0.01)
        assert model.tag([["na"]]) == [[code]]


def test_what_is_missing_is_named(file):
    with pytest.raises(InputError, match=r"no word list for Nepali \(nep\).*--text nep=TEXT.* mr,"):
        cscore.load("ne-en")
    with pytest.raises(InputError, match=r"en.txt: has only words of the pair's other language"):
        trained("sw-en", sw=str(file("this movie looks great " * 30, "en.txt")))
    with pytest.raises(InputError, match="has 2 words"):
        trained("sw-en", sw=str(file("habari gani", "sw.txt")))
    with pytest.raises(InputError, match="text for yo"):
        trained("sw-en", yo="yo.txt")


def test_the_chances_are_those_of_summing_over_every_path():
    ratios, share, stay = [3, 0.2, 1, 40], 0.3, 0.6
    shares = {True: share, False: 1 - share}
    paths = {
        path: shares[path[0]]
        * prod(ratio for ratio, first in zip(ratios, path, strict=True) if first)
        * prod(stay * (path[i - 1] == path[i]) + (1 - stay) * shares[path[i]] for i in (1, 2, 3))
        for path in product((True, False), repeat=4)
    }
    wanted = [
        sum(p for path, p in paths.items() if path[i]) / sum(paths.values()) for i in range(4)
    ]
    assert _posteriors(ratios, share, stay) == pytest.approx(wanted)


def english_in(model, text):
    """The words called English, where all the others must be of the pair's first language."""
    words, first = text.split(), next(iter(model.lexicon.models))
    [tags] = model.tag([words])
    assert set(tags) <= {first, "en"}
    return " ".join(word for word, tag in zip(words, tags, strict=True) if tag == "en")


@pytest.mark.parametrize(
    ("pair", "text", "english"),
    [
        ("ur-en", "mujhe kal office jana hai lekin tabiyat theek nahi", "office"),
        ("ur-en", "yeh drama bohat acha tha", "drama"),
        ("ta-en", "indha padam vera level ah irukku", "level"),
        ("ta-en", "enakku romba pudichirukku thala nandri", ""),
        ("tl-en", "nag-post siya ng video kahapon sa school", "video school"),
        ("tl-en", "ang ganda ng movie na pinanood namin online", "movie online"),
        ("id-en", "besok aku ada meeting jadi tidak bisa main game", "meeting game"),
        ("ar-en", "ana 3ayez el meeting", "meeting"),
        ("gu-en", "hu kale office nathi javano", "office"),
        ("pa-en", "tusi kal meeting vich kyon nahi aaye", "meeting"),
        ("bn-en", "আমি কাল office যাব", "office"),
        ("gu-en", "હું કાલે office જઈશ", "office"),
        ("kn-en", "ನಾನು ನಾಳೆ office ಹೋಗ್ತೀನಿ", "office"),
        ("ml-en", "ഞാൻ നാളെ office പോകും", "office"),
        ("mr-en", "मी उद्या office जाणार", "office"),
        ("pa-en", "ਮੈਂ ਕੱਲ੍ਹ office ਜਾਵਾਂਗਾ", "office"),
        ("ta-en", "நான் நாளை office போவேன்", "office"),
        ("te-en", "నేను రేపు office వెళ్తాను", "office"),
        ("ur-en", "میں کل office جاؤں گا", "office"),
        ("ar-en", "انا رايح office بكرة", "office"),
    ],
)
def test_english_is_found_among_words_in_roman_letters_or_their_own_script(pair, text, english):
    assert english_in(trained(pair), text) == english


def test_a_digit_is_a_letter_only_in_arabizi():
    words = ["7abibi", "5pm", "2nd", "3days", "25", "5k"]
    assert trained("ar-en").tag([words]) == [["ar"] + ["other"] * 5]
    assert trained("hi-en").tag([words]) == [["other"] * 6]


@pytest.mark.parametrize("code", ["kn", "tcy"])  # with a shipped model, and with none
def test_the_english_in_raw_text_stays_english(file, code):
    model = trained(f"{code}-en", **{code: str(file(KANNADA, "own.txt"))})
    assert english_in(model, "nanage ee song tumba ishta aytu") == "song"
    assert english_in(model, "ee movie trailer nodide") == "movie trailer"


def test_nepali_takes_raw_text_under_its_usual_code(file):
    nepali = file("ma bholi office jaanchu tara meeting cancel bhayo\n" * 20, "ne.txt")
    assert cscore.load("ne-en", text={"ne": nepali})("bholi meeting").lang == ("nep", "en")


def test_raw_text_adds_roman_letters_to_a_language_and_keeps_its_script(file):
    russian = file("privet segodnya budu pozdno potomu chto rabotayu\n" * 20, "ru.txt")
    model = trained("ru-en", ru=str(russian))
    assert english_in(model, "segodnya будет meeting") == "meeting"


def test_a_stored_model_from_before_digits_and_unlisted_shares_reads_as_it_did(tmp_path):
    model = {"zipf": {"3am": 700}, "grams": {"": 9, " ": 4}, "scripts": ["Latin"]}
    (tmp_path / "words.json").write_text(json.dumps({"ar": model, "en": model | {"zipf": {}}}))
    (tmp_path / "share.json").write_text("0.5")
    stored = FrequencyTagger.read(tmp_path, FrequencySettings(pair="ar-en"))
    assert stored.tag([["3am"]]) == [["other"]]
    assert stored.lexicon.models["ar"].unlisted == 0.05


@pytest.mark.parametrize(
    ("pair", "text", "message"),
    [
        ("hi-en", "mala udya office la jaycha aahe pan tyanchi tabyet bari nahiye", "Marathi"),
        ("hi-en", "tusi kithe jaa rahe ho mainu vi dasso tuhade naal kaun aunda", "Punjabi"),
        ("es-en", "amanhã eu não vou trabalhar porque estou muito cansado", "Portuguese"),
        ("es-en", SWAHILI * 3, "no language that cscore knows"),
        ("ru-en", "privet kak dela ya segodnya na rabote budu pozdno", "cannot read Russian"),
    ],
)
def test_a_pair_says_when_the_text_is_not_for_it(pair, text, message):
    with pytest.warns(InputWarning, match=message):
        trained(pair).annotate([Sentence.of_text("1", text)])


def test_a_few_texts_in_a_script_that_the_language_lacks_are_enough_for_a_warning():
    texts = ["завтра будет meeting"] * 200 + ["privet kak dela ya segodnya budu pozdno"] * 2
    with pytest.warns(InputWarning, match="--text ru=FILE"):
        trained("ru-en").annotate([Sentence.of_text("1", text) for text in texts])


@pytest.mark.parametrize(
    ("pair", "texts"),
    [
        ("ur-en", ["mujhe kal office jana hai lekin tabiyat theek nahi"] * 9),
        ("ru-en", ["завтра будет meeting", "see you at the office tomorrow", "", "!"] * 9),
        ("hr-en", ["sutra imam meeting pa ne mogu doći na kavu"] * 9),
        ("hi-en", ["kal meeting hai to main nahi aaunga"] * 9 + ["mala udya jaycha aahe"] * 3),
    ],
)
def test_text_that_is_mostly_in_the_pair_gets_no_warning(pair, texts, recwarn):
    trained(pair).annotate([Sentence.of_text("1", text) for text in texts])
    assert not [w for w in recwarn if w.category is InputWarning]
