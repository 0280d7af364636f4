import html
import subprocess
import sys

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from cscore import tokenize
from cscore.text.tokenizer import token_spans


@pytest.mark.parametrize(
    "token",
    [
        *("@ravi_k", "#chai_पर", "https://example.org/a?b=1#c", "www.example.org/x"),
        *("कुल", "क्\u200dषमा", "ज़िंदगी", "مَرْحَبًا", "👨‍👩‍👧", "🇮🇳", "👍🏽", "❤️", "1️⃣", ":)"),
        *("don't", "saath-saath", "10:30pm", "1,500", "a.b@example.org", "U.P.", "?!"),
        *("example.org/menu", "Example.com", "bit.ly/3xYz", "irctc.co.in", "pic.twitter.com/Ab1"),
        *("https://example.org/wiki/Chai_(drink)", "https://example.org/wiki/चाय", "me.com@x.org"),
        *("https://example.org/@12.9,77.5,15z/data=!3m1", "example.org:8080/a?b[]=1&copy=2"),
        *("https://example.org/w_3,h_2/a.jpg", "https://example.org/?to=https://example.com/"),
        *("p.m.", "a.m", "5p.m.", "e.g.", "U.S.A", "Ph.D.", "B.Tech", "Dr.", "т.е."),
        *("आई.आई.टी.", "बी.जे.पी", "एम.ए.", "வி.ஐ.பி."),
        *("-_-", "^_^", ">_<", "*__*", "o.O", "</3", "<333", ":-DD", ">:(", "¯\\_(ツ)_/¯"),
        *(
            "می\u200cروم",
            "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
            "#明天见",
        ),
    ],
)
def test_kept_whole(token):
    assert tokenize(f"dekho ({token} , theek") == ["dekho", "(", token, ",", "theek"]


def test_signs_are_split_from_words_links_and_each_other():
    assert tokenize("ठीक है। ok😂😂 (https://example.org/a), bas.") == [
        *("ठीक", "है", "।", "ok", "😂", "😂", "(", "https://example.org/a", ")", ",", "bas", "."),
    ]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("我们明天有个meeting要参加", "我们 明天 有 个 meeting 要 参加"),
        ("วันนี้มีmeetingนะ", "วัน นี้ มี meeting นะ"),
        ("今日のdeadlineは5時です。", "今日 の deadline は 5 時 です 。"),
        ("コーヒーとcake", "コーヒー と cake"),
        ("ខ្ញុំlikeអ្នក", "ខ្ញុំ like អ្នក"),
        ("@asha你好，看https://example.org/a谢谢", "@asha 你好 ， 看 https://example.org/a 谢谢"),
        (
            "yeh:https://example.org/a?b=1,phir batana",
            "yeh : https://example.org/a?b=1 , phir batana",
        ),
        (
            "(https://example.org/wiki/Chai_(drink)) padho",
            "( https://example.org/wiki/Chai_(drink) ) padho",
        ),
        ("“www.example.org/a”bola", "“ www.example.org/a ” bola"),
        ("example.org/a...phir example.org😂", "example.org/a ... phir example.org 😂"),
        ("http://a.org/1,http://b.org/2।", "http://a.org/1 , http://b.org/2 ।"),
        (
            "haipic.twitter.com/Ab dekho.https://a.org",
            "hai pic.twitter.com/Ab dekho . https://a.org",
        ),
        ("theek hai.to chalo.come awww.nice", "theek hai . to chalo . come awww . nice"),
        ("ठीक है.चलो. so am I.I'm done", "ठीक है . चलो . so am I . I'm done"),
        ("U.P.mein Rs.500", "U.P. mein Rs. 500"),
        ("late-_- haha:)ok :3 time:3", "late -_- haha :) ok :3 time : 3"),
        ("chai &amp; samosa &lt;3", "chai & samosa <3"),
        ("bola &quot;no way&quot; yaar", 'bola " no way " yaar'),
        ("don&#39;t&nbsp;caf&eacute; &#x1F602; &amp;gt;", "don't café 😂 >"),
        ("R&D; &notit; &#0;", "R & D ; & notit ; & #0 ;"),
        ("impor\xadtant ka&shy;am", "important kaam"),
        ("\ufeffka\u2060l @\u2068Asha\u2069 o\u200dk\u200f", "kal @Asha ok"),
        ("kal\u200baana \u200d \ufe0f \u3164", "kal aana"),
    ],
)
def test_raw_text_is_split(text, tokens):
    assert tokenize(text) == tokens.split()


def test_offsets_are_those_of_the_text_as_given():
    assert token_spans(" a\xadb &amp; &lt;3 😂𠮷の本") == (
        ("ab", "&", "<3", "😂", "𠮷", "の", "本"),
        ((1, 4), (5, 10), (11, 16), (17, 18), (18, 19), (19, 20), (20, 21)),
    )


def seen(text):
    return regex.sub(r"[\s\p{C}\p{DI}]", "", text)


PIECES = [
    *"aZ5 \n.,:()_-@#/<'\xad\u200b\u200d\u200e\ufe0f\u0301कि我𠮷のกี😂🇮",
    *("&lt;", "&#39;", "&nbsp;", "&shy;", "&amp; ", "https://", "example.org", "p.m"),
]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.characters(exclude_characters="&")).map("".join))
def test_offsets_are_in_order_hold_their_tokens_and_lose_nothing_visible(text):
    tokens, offsets = token_spans(text)
    assert list(tokens) == tokenize(text)
    assert all(token.split() == [token] for token in tokens)
    places = [0, *(place for span in offsets for place in span), len(text)]
    assert places == sorted(places)
    assert [seen(html.unescape(text[a:b])) for a, b in offsets] == [*map(seen, tokens)]
    assert seen("".join(tokens)) == seen(html.unescape(text))


def test_icu_is_loaded_only_for_scripts_without_spaces():
    code = "import cscore, sys; cscore.tokenize('kal है'); sys.exit('icu4py' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_run_of_flags_is_split_in_pairs():
    assert tokenize("🇮🇳🇵🇰" * 500 + "🇮🇳\ufe0f🇮") == ["🇮🇳", "🇵🇰"] * 500 + ["🇮🇳\ufe0f", "🇮"]
