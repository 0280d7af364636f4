"""One code for each language, no invented code, and no merged label left unsaid."""

import json

import pytest

import cscore
from cscore import InputError, Sentence
from cscore.data.stored import read_stored
from cscore.errors import InputWarning
from cscore.models.crf import CrfSettings, CrfTagger
from cscore.text.languages import language_code, pair_named

TAGALOG = "may/FIL meeting/ENG ako/FIL bukas/FIL ./OTH | salamat/FIL sa/FIL feedback/ENG mo/FIL"
MIXED = "aku/ID nge-like/MIX_ID_EN Budi/NE post/EN !/OTHER"


@pytest.fixture
def labelled(file):
    def write(text, name="gold.tsv", header="token\tlang\n"):
        rows = ("" if word == "|" else word.replace("/", "\t") for word in text.split())
        return file(header + "\n".join(rows) + "\n", name)

    return write


def inspected(run, path, *flags):
    report = json.loads(run("inspect", path, "--json", *flags))
    return report, {finding["kind"]: finding["message"] for finding in report["findings"]}


@pytest.mark.parametrize(
    "spellings",
    [
        "tl fil FIL tgl Filipino",
        "he iw heb",
        "id in ind",
        "zh cmn Mandarin zh-Hant",
        "no nb nob nor",
        "sw swh",
        "nep npi",
        "hi hin hi-Latn",
    ],
)
def test_a_language_has_one_code(spellings):
    code, *others = spellings.split()
    assert {language_code(spelling) for spelling in [code, *others]} == {code}
    assert pair_named(f"{others[0]}-en") == (code, "en")


def test_either_code_of_a_pair_scores_the_same(run, labelled, tmp_path):
    gold, scores = labelled(TAGALOG), []
    for pair in ("tl-en", "fil-en"):
        run("tag", pair, gold, "--out", out := tmp_path / f"{pair}.jsonl")
        scores.append(json.loads(run("score", gold, out, "--task", "lid", "--json")))
    assert scores[0] == scores[1]
    assert scores[0]["by_tag"]["overall"]["tl"]["accuracy"] == 1


def test_a_stored_corpus_and_model_with_the_other_code_give_the_usual_one(file, tmp_path):
    [stored] = read_stored(file('{"id": "1", "tokens": ["ako", "Ana"], "lang": ["fil", "ne"]}'))
    assert (stored.lang, stored.written("lang")) == (("tl", "other"), ("tl", "ne"))
    old = Sentence("1", ("ako", "meeting"))
    object.__setattr__(old, "lang", ("fil", "en"))
    cscore.save_model(CrfTagger.train([old] * 5, "lid", CrfSettings()), tmp_path / "model")
    assert cscore.load(tmp_path / "model")("ako meeting").written("lang") == ("tl", "en")


def test_a_regional_code_is_not_scored_as_another_language():
    gold, tags = ([Sentence("1", ("a",) * 7, (code,) * 6 + ("es",))] for code in ("en-us", "en"))
    with pytest.raises(InputError, match="--labels en=en-us"):
        cscore.score_tags(gold, tags, task="lid")


@pytest.mark.parametrize(
    ("pair", "text", "codes"),
    [
        ("zh-en", "謝謝 you 這個 meeting 後 call 我", "zh en zh en zh en zh"),
        ("ko-en", "the 쀍 meeting", "en ko en"),
    ],
)
def test_a_script_of_one_language_alone_decides(pair, text, codes):
    assert cscore.load(pair)(text).lang == tuple(codes.split())


@pytest.mark.parametrize("labels", ["H E U", "L1 even L1"])
def test_unknown_labels_get_no_code_but_a_question(run, labelled, labels):
    path = labelled("kal/{} party/{} !/{}".format(*labels.split()))
    report, findings = inspected(run, path)
    assert set(report["languages"]) == set(labels.lower().split())
    assert "--languages" in findings["unknown_languages"]
    gold = cscore.read_sentences(path)
    with pytest.warns(InputWarning, match="--languages"):
        cscore.score_tags(gold, gold, task="lid")
    assert inspected(run, path, "--languages", "H=hi,E=en,U=other,L1=hi,even=en")[1] == {}


@pytest.mark.parametrize("neutral", ["un", "SYM"])
def test_a_neutral_label_makes_no_switch(run, labelled, neutral):
    text = "aku/id suka/id ,/un banget/id !/un | besok/id ada/id meeting/en ./un"
    report, _ = inspected(run, labelled(text.replace("/un", f"/{neutral}")))
    assert report["switches"] == {"id>en": 1}


@pytest.mark.parametrize(("name", "code"), [("mandarin", "zh"), ("hokkien", "hokkien")])
def test_names_of_languages_are_no_parts_of_speech(run, labelled, name, code):
    text = "我/X 明天/X 有/X meeting/english 。/other | 这个/X project/english 很/X 难/X"
    report, _ = inspected(run, labelled(text.replace("X", name), header=""))
    assert (report["switches"], report["tags"]) == ({f"{code}>en": 2, f"en>{code}": 1}, {})


@pytest.mark.parametrize("single", ["S-PER", "U-PER"])
def test_no_answer_stays_among_bioes_tags(labelled, single):
    path = labelled(f"Asha/{single} | kal/NO_ANSWER aana/NO_ANSWER", header="token\tner\n")
    assert [s.ner for s in cscore.read_sentences(path)] == [("B-PER",), ("NO_ANSWER",) * 2]


def test_the_audit_names_merged_labels(run, labelled):
    assert "'mix_id_en' (1), 'ne' (1)" in inspected(run, labelled(MIXED))[1]["merged_labels"]
    report, _ = inspected(run, labelled("aku/id !/univ Budi/rest ok/en"))
    assert report["warnings"] == [
        "The language labels 'univ', 'rest' are read as one label, other."
    ]


def test_language_ids_are_also_scored_on_the_corpus_classes(run, labelled):
    files = labelled(MIXED), labelled(MIXED.replace("MIX_ID_EN", "NE"), "tags.tsv")
    scores = json.loads(run("score", *files, "--task", "lid", "--json"))
    assert scores["merged_labels"] == {"mix_id_en": 1, "ne": 1}
    assert (scores["overall"]["accuracy"], scores["unmerged"]["accuracy"]) == (1, 4 / 5)
    assert scores["unmerged"]["f1"] == pytest.approx((3 + 2 / 3 + 0) / 5)
    assert "count as other: mix_id_en (1), ne (1)" in run("score", *files, "--task", "lid")
    gold, tags = map(cscore.read_sentences, files)
    renamed = cscore.score_tags(gold, tags, task="lid", labels={"xx": "en"})
    assert renamed["unmerged"] == scores["unmerged"]
