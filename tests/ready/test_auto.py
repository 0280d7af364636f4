import json

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cscore
from cscore import Sentence
from cscore.cli.app import main
from cscore.text.word_models import SHIPPED

TEXTS = {
    "kal meeting है to main nahi aaunga": "hi en hi hi hi hi hi",
    "mala udya office la jaycha aahe": "mr mr en mr mr mr",
    "मी उद्या office ला जाणार आहे": "mr mr en mr mr mr",
    "ami kal office jete parbo na": "bn bn en bn bn bn",
    "hu kale office nathi javano kem ke": "gu gu en gu gu gu gu",
    "tusi kal meeting vich kyon nahi aaye": "pa pa en pa pa pa pa",
    "indha padam vera level ah irukku": "ta ta ta en ta ta",
    "nenu repu office ki vellali kani kudaradu": "te te en te te te te",
    "nanage ee song tumba ishta aytu": "kn kn en kn kn kn",
    "njan nale office il pokum": "ml ml en ml ml",
    "میں کل office جاؤں گا": "ur ur en ur ur",
    "ana 3ayez el meeting bokra 5pm": "ar ar ar en ar other",
    "Yarın sınavım var aber ich habe nichts gelernt .": "tr tr tr de de de de de other",
    "завтра будет meeting": "ru ru en",
    "謝謝 you 這個 meeting": "zh en zh en",
    "see you at the well-known office @asha": "en en en en en en other",
}


@pytest.fixture(scope="module")
def auto():
    return cscore.load("auto")


@pytest.mark.parametrize("text", TEXTS)
def test_it_finds_the_languages_of_a_text(auto, text):
    assert " ".join(auto(text).lang) == TEXTS[text]


@pytest.mark.parametrize(
    "text", ["habari za asubuhi rafiki yangu nimefurahi kukuona tena", "გამარჯობა მეგობარო"]
)
def test_it_says_when_it_does_not_know(auto, text):
    sentence = auto(text)
    assert set(sentence.written("lang")) == {"und"}
    assert sentence.switches == []


def test_an_answer_does_not_depend_on_the_other_texts(auto):
    sentences = [Sentence.of_text("1", text) for text in [*TEXTS, "na", ""]]
    together = auto.annotate(sentences, confidence=True)
    alone = [auto.annotate([sentence], confidence=True)[0] for sentence in sentences[::-1]][::-1]
    assert [(s.lang, s.confidence) for s in together] == [(s.lang, s.confidence) for s in alone]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text(min_size=1) | st.sampled_from(["hai", "3la", "-" * 50 + "a", "#"])))
def test_any_tokens_get_at_most_two_languages_and_a_probability(auto, tokens):
    [sentence] = auto.annotate([Sentence("1", tuple(tokens))], confidence=True)
    assert len(set(sentence.lang) - {"other"}) <= 2
    assert all(0 <= probability <= 1 for probability in sentence.confidence["lang"])


def test_the_output_has_each_tokens_script(auto, file, capsys):
    text, scripts = "kal meeting है !", ["Latin", "Latin", "Devanagari", "other"]
    with pytest.raises(SystemExit, match="0"):
        main(["tag", "auto", str(file(text, "a.txt"))])
    assert json.loads(capsys.readouterr().out)["token_script"] == scripts
    table = auto.table(pandas.DataFrame({"text": [text]}), rows="token")
    assert list(table["token_script"]) == scripts


def test_the_shipped_files_are_small_and_have_a_card():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 8_000_000
    assert "CC BY-SA 4.0" in (SHIPPED / "README.md").read_text("utf-8")
