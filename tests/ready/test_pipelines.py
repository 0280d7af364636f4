"""The models that come with cscore, as a user meets them."""

import json
import socket
import unicodedata
from itertools import count, islice

import pandas
import pytest

import cscore
from cscore import InputError, InputWarning, Sentence
from cscore.cli.app import main
from cscore.data.seen import Seen
from cscore.models.presets import PAIRS, SHIPPED
from cscore.ready.pipeline import scores_of

TEXT = "Neha kal Pune ja rahi hai, meeting ke liye"


@pytest.fixture(scope="module")
def hinglish():
    return cscore.load("hi-en")


def run(capsys, *arguments):
    with pytest.raises(SystemExit, match="0"):
        main([*map(str, arguments)])
    return capsys.readouterr().out


def names_in(sentence):
    return [(entity.text, entity.label) for entity in sentence.entities]


def test_it_needs_no_network_and_no_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("CSCORE_CACHE", str(tmp_path))
    monkeypatch.setattr(socket, "socket", None)
    sentence = cscore.load("en-hi")(TEXT)
    assert sentence.lang == ("other", "hi", "other", "hi", "hi", "hi", "other", "en", "hi", "hi")
    assert (sentence.pos[0], sentence.pos[3], sentence.pos[7]) == ("PROPN", "VERB", "NOUN")
    assert sentence.entities == [("Neha", "PER", 0, 4), ("Pune", "LOC", 9, 13)]
    assert (sentence.cmi, sentence.main_language) == (14.29, "hi")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("pair", "text", "names"),
    [
        ("hi-en", "rohit ne zomato se khana mangaya", [("rohit", "PER"), ("zomato", "ORG")]),
        ("hi-en", "प्रिया कल दिल्ली जा रही है", [("प्रिया", "PER"), ("दिल्ली", "LOC")]),
        ("hi-en", "@Neha #Pune desh ke liye kuch karo", []),
        ("es-en", "Mañana voy a Miami con Carlos", [("Miami", "LOC"), ("Carlos", "PER")]),
    ],
)
def test_it_finds_everyday_names_and_no_mentions(pair, text, names):
    assert names_in(cscore.load(pair)(text)) == names


def test_a_person_is_a_proper_noun_with_no_language(hinglish, sentences):
    tagged = hinglish.pipe(" ".join(sentence.tokens) for sentence in sentences)
    words = [word for s in tagged for word in zip(s.ner, s.pos, s.lang, strict=True)]
    people = [(pos, lang) for ner, pos, lang in words if ner == "B-PER"]
    assert len(people) > 10
    assert set(people) == {("PROPN", "other")}


def test_pipe_reads_lazily_and_gives_what_single_calls_give(hinglish):
    texts = [TEXT, "", "ok", "I'll call Rahul Verma tomorrow"]
    for piped, text in zip(hinglish.pipe(iter(texts)), texts, strict=True):
        alone = hinglish(text)
        assert (piped.lang, piped.pos, piped.ner) == (alone.lang, alone.pos, alone.ner)
    endless = (f"kal {number} baje" for number in count())
    assert [sentence.id for sentence in islice(hinglish.pipe(endless), 2)] == ["1", "2"]


@pytest.mark.parametrize("texts", ["one text", ["ok", None], pandas.DataFrame({"text": ["ok"]})])
def test_pipe_refuses_what_is_no_series_of_texts(hinglish, texts):
    with pytest.raises(InputError, match="text"):
        list(hinglish.pipe(texts))


def test_to_dict_is_what_the_command_prints(hinglish, file, capsys):
    printed = json.loads(run(capsys, "tag", "hi-en", file(TEXT, "a.txt")))
    assert hinglish(TEXT).to_dict() == printed


def test_a_terminal_gets_a_table_that_obeys_none_of_the_text(file, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    shown = run(capsys, "tag", "hi-en", file("Neha [bold] kal \x1b[2J aayegi", "a.txt"))
    assert "Part of speech" in shown
    assert "B-PER" in next(line for line in shown.splitlines() if "PROPN" in line)
    assert "[bold]" in shown
    assert "\x1b[2J" not in shown


def test_a_users_names_win_in_any_case_and_the_longest_first(file):
    names = file("Name,Type\nchai point,org\nchai,PRODUCT\nPune,ORG\n", "names.csv")
    sentence = cscore.load("hi-en", names=names)("Neha CHAI Point se Pune me chai laayi")
    expected = [("Neha", "PER"), ("CHAI Point", "ORG"), ("Pune", "ORG"), ("chai", "PRODUCT")]
    assert names_in(sentence) == expected
    assert (sentence.pos[6], sentence.lang[6], sentence.confidence["ner"][6]) == (
        "PROPN",
        "other",
        1,
    )


def test_a_users_name_may_be_possessive(file):
    pipeline = cscore.load("hi-en", names=file("name,type\nglorp stall,ORG\n", "names.csv"))
    assert names_in(pipeline("I love glorp stall's chai")) == [("glorp stall's", "ORG")]


def test_a_users_name_replaces_all_of_an_entity_that_it_overlaps(file):
    pipeline = cscore.load("hi-en", names=file("name,type\nRahul,ORG\n", "names.csv"))
    assert pipeline("kal Rahul Verma aayega").ner == ("O", "B-ORG", "O", "O")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Chai Point\nKiku\n", "header name,type"),
        ("name,type\nKiku,\n", "line 2: needs both"),
        ("name,type\nKiku,ORG\nkiku,PER\n", "line 3: kiku is ORG"),
    ],
)
def test_a_faulty_list_of_names_is_refused(file, content, message):
    with pytest.raises(InputError, match=message):
        cscore.load("hi-en", names=file(content, "names.csv"))


def test_corrections_are_learnt_and_the_rest_is_kept(hinglish, sentences, file, tmp_path, capsys):
    corrections = "maine O\nglorp B-DISH\nkhaya O\n\nye O\nticket B-ORG\nwale O\nhain O\n"
    first, second = tmp_path / "first", tmp_path / "second"
    options = "--task", "ner", "--columns", "token,ner", "--model", "hi-en", "--out"
    run(capsys, "train", file(corrections), *options, first)
    more = file("kal O\nblarg B-PER\naayega O\n\nab O\nchalo O\n", "more.conll")
    run(capsys, "train", more, *options[:4], "--model", first, "--out", second)
    corrected = cscore.load(second)
    assert names_in(corrected("Neha ne glorp khaya")) == [("Neha", "PER"), ("glorp", "DISH")]
    assert names_in(corrected("kal blarg aayega")) == [("blarg", "PER")]
    others = [
        Sentence(s.id, s.tokens) for s in sentences if "ticket" not in map(str.lower, s.tokens)
    ]
    before, after = hinglish.annotate(others), corrected.annotate(others)
    assert sum(old == new for old, new in zip(before, after, strict=True)) > 0.97 * len(others)


def test_parts_of_speech_of_another_scheme_are_refused():
    train = [Sentence("1", ("kal", "aana"), pos=("NN", "VM"))]
    with pytest.raises(InputError, match=r"does not have the tags .*NN"):
        cscore.train_tagger(train, task="pos", model="hi-en")


def test_labelled_text_that_it_learnt_from_is_pointed_out(sentences, monkeypatch):
    monkeypatch.setattr(Seen, "read", lambda _: Seen().plus(sentences[:20]))
    pipeline = cscore.load("hi-en")
    pipeline.annotate([Sentence(s.id, s.tokens) for s in sentences[:20]])
    with pytest.warns(InputWarning, match="has learnt from"):
        pipeline.annotate(sentences[:20])


@pytest.mark.parametrize("pair", PAIRS)
def test_a_pair_is_small_and_its_card_has_its_scores_and_terms(pair):
    assert sum(path.stat().st_size for path in (SHIPPED / pair).iterdir()) <= 12_000_000
    card = (SHIPPED / pair / "README.md").read_text(encoding="utf-8")
    assert all(score.shown in card for score in scores_of(pair, "fast"))
    assert "CC BY-SA 4.0" in card
    assert "-NC" not in card and "GPL" not in card


def test_a_third_script_is_not_neutral_in_silence(hinglish):
    with pytest.warns(InputWarning, match="the Tamil script"):
        hinglish("kal நாளை")


def test_the_command_learns_a_language_from_raw_text(file, capsys):
    swahili = file("kesho tutaenda sokoni " * 40, "sw.txt")
    tagged = run(capsys, "tag", "sw-en", file("kesho meeting", "b.txt"), "--text", f"sw={swahili}")
    assert json.loads(tagged)["lang"] == ["sw", "en"]


def test_an_unknown_quality_is_refused():
    with pytest.raises(InputError, match="fast or best"):
        cscore.load("hi-en", quality="good")


@pytest.mark.parametrize("pair", PAIRS)
def test_the_manual_has_the_scores_of_the_shipped_weights(pair):
    page = (SHIPPED.parents[2] / "docs" / "ready.md").read_text(encoding="utf-8")
    for fast, best in zip(scores_of(pair, "fast"), scores_of(pair, "best"), strict=True):
        assert f"| {100 * fast.value:.1f} | {100 * best.value:.1f}" in page


def test_an_accent_may_be_a_character_of_its_own_and_an_apostrophe_curly(file):
    names = file("name,type\ncafé d'oro,ORG\n", "names.csv")
    spanglish, text = cscore.load("es-en", names=names), "mañana Inés irá al café d’oro"
    composed, decomposed = spanglish(text), spanglish(unicodedata.normalize("NFD", text))
    assert composed.ner[-2:] == ("B-ORG", "I-ORG")
    assert (decomposed.ner, decomposed.confidence) == (composed.ner, composed.confidence)
