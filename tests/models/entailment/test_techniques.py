import json

import pytest
from transformers import AutoModel

from cscore import InputError, Pair, load_entailment, save_model, train_entailment
from cscore.models.entailment.extra_data import adapted_source, extra_pairs
from cscore.models.entailment.rewriting import Rewriter
from cscore.models.entailment.translation import ModelTranslator
from cscore.models.presets import settings_for
from cscore.text.speakers import restated_turns
from cscore.text.turns import parse_turns

pytestmark = pytest.mark.usefixtures("public_data")
PAIR = Pair("1", "KAMAL : main kal ghar gaya tha ## RIA : meeting nahi hai", "Kamal ghar gaya tha")


def worded(without_hindi=False, **wording):
    [pair] = Rewriter.open(
        settings_for("bert", "nli", wording), "cpu", without_hindi=without_hindi
    ).rewritten([PAIR])
    return pair.premise, pair.hypothesis


def test_hindi_words_change_script_and_names_and_english_do_not():
    assert worded(script="devanagari") == (
        "KAMAL : मैं कल घर गया था ## RIA : meeting नहीं है",
        "Kamal घर गया था",
    )


def test_a_turn_that_is_not_read_is_not_rewritten():
    rewriter = Rewriter.open(settings_for("bert", "nli", {"script": "devanagari"}), "cpu")
    assert rewriter.rewritten([PAIR], only=[[1]])[0].premise == "KAMAL : - ## RIA : meeting नहीं है"


def test_a_dictionary_translates_either_way():
    assert worded(translate="hi")[0].endswith("RIA : सभा नहीं है")
    assert worded(translate="en")[1] == "Kamal home gaya tha"


def test_hindi_words_can_be_hidden():
    assert worded(without_hindi=True) == ("KAMAL :  ## RIA : meeting", "Kamal")


def test_a_model_gets_english_phrases_or_whole_turns(monkeypatch):
    monkeypatch.setattr(ModelTranslator, "translate", lambda _, texts: [f"<{t}>" for t in texts])
    assert worded(translate="hi", translator="any/model")[0].endswith("<meeting> नहीं है")
    assert worded(translate="en", translator="any/model")[0].endswith(": <meeting nahi hai>")


def test_translations_are_kept_in_training_and_not_by_a_stored_model(tmp_path):
    wording = settings_for("bert", "nli", {"translate": "en", "translator": "any/model"})
    assert Rewriter.open(wording, "cpu").translator.cache
    assert not Rewriter.open(wording, "cpu", folder=tmp_path).translator.cache


def test_a_supplied_file_translates_whole_texts_and_names_what_it_lacks(file):
    rows = [
        "text;translation",
        f"{PAIR.premise};KAMAL : I went home",
        "",
        f" {PAIR.hypothesis};He did",
    ]
    path = file("\ufeff" + "\r\n".join(rows), "english.csv")
    assert worded(translate="en", translator=str(path)) == ("KAMAL : I went home", "He did")
    with pytest.raises(InputError, match=r"lack 1 text.*Kamal ghar"):
        worded(translate="en", translator=str(file("\n".join(rows[:2]), "part.csv")))


def test_pronouns_become_names():
    turns = parse_turns("A : hi ## B : Maine tumhara phone liya, I am sorry ## C : achha")
    assert restated_turns(turns)[1].text == "B ne A ka phone liya, B is sorry"


def test_sources_share_the_budget_and_a_small_one_is_capped(train):
    chosen = {"extra": "snli,xnli_hi,mpe:50", "extra_pairs": 9}
    pairs, record = extra_pairs(train, settings_for("bert", "nli", chosen), 1)
    assert {name: [*counts.values()] for name, counts in record.items()} == {
        "snli": [5, 5],
        "xnli_hi": [4, 4],
        "mpe": [50, 12],
    }
    assert [pair.label[0] for pair in pairs[5:9]] == list("ecec")
    assert {pair.premise for pair in pairs[5:9]} <= {"ghar kaam", "kal ghar"}


@pytest.mark.parametrize(
    ("own", "wording", "added"),
    [
        ("ghar gaya", {}, ("kal ghar", "ghar gaya tha")),
        ("ghar gaya", {"script": "devanagari"}, ("कल घर", "घर गया था")),
        ("ghar gaya", {"translate": "hi"}, ("कल घर", "घर गया था")),
        ("ghar gaya", {"translate": "hi", "translated": "add"}, ("kal ghar", "ghar gaya tha")),
        ("घर गया", {}, ("कल घर", "घर गया था")),
    ],
)
def test_xnli_takes_the_script_of_the_pairs_that_it_joins(monkeypatch, own, wording, added):
    mixed = [Pair("1", "कल घर", "ghar gaya tha", "entailment")]
    monkeypatch.setattr("cscore.catalogue.resources.nli_pairs", lambda _: mixed)
    settings = settings_for("bert", "nli", wording | {"extra": "xnli_hi"})
    translated = settings.translated == "replace"
    train = Rewriter.open(settings, "cpu").rewritten([Pair("1", own, own)], translated=translated)
    [pair], _ = extra_pairs(train, settings, 1)
    assert (pair.premise, pair.hypothesis) == added


def test_similar_pairs_come_first(train):
    settings = settings_for("bert", "nli", {"extra": "snli:6", "extra_selection": "similar"})
    assert {pair.premise for pair in extra_pairs(train, settings, 1)[0]} == {"maine phone kharida"}


def test_adaptation_lowers_perplexity_avoids_held_text_and_runs_once(tiny_encoder, sentences):
    chosen = {"source": tiny_encoder, "adapt": "enhi_scenes", "adapt_epochs": 4}
    held = [Pair("1", "A : " + " ".join(sentences[3].tokens), " ".join(sentences[4].tokens))]
    folder, record = adapted_source(settings_for("bert", "nli", chosen), held, 1, "cpu")
    assert record["perplexity_after"] < record["perplexity_before"]
    # Its output layer is new. At random, that would be no better than a guess among 145 pieces.
    assert not record["had_output_layer"] and record["perplexity_before"] < 60
    assert (record["cleared"], record["sentences"] + record["held_out"]) == (2, 148)
    assert adapted_source(settings_for("bert", "nli", chosen), held, 1, "cpu") == (folder, record)


def test_an_adapted_encoder_keeps_its_pooler(tiny_encoder):
    settings = settings_for(tiny_encoder, "nli", {"adapt": "enhi_scenes"})
    folder, _ = adapted_source(settings, [], 1, "cpu")
    before, after = (AutoModel.from_pretrained(path).pooler for path in (tiny_encoder, folder))
    assert after.dense.weight.equal(before.dense.weight)


def test_the_techniques_combine_and_the_model_then_needs_no_download(
    train, unseen, tiny_encoder, tmp_path, monkeypatch
):
    settings = {"epochs": 1, "adapt": "enhi_scenes", "extra": "snli:4", "extra_order": "first"}
    settings |= {"script": "devanagari", "translate": "hi", "translated": "add", "hide": "speakers"}
    model = train_entailment(train, model=tiny_encoder, settings=settings | {"swap": True})
    save_model(model, tmp_path / "model")
    for source in ("resources", "hinglish_identifier"):
        monkeypatch.setattr(f"cscore.models.entailment.rewriting.{source}", None)
    assert load_entailment(tmp_path / "model").predict(unseen) == model.predict(unseen)
    assert json.loads((tmp_path / "model/cscore.json").read_text())["settings"]["swap"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"translator": "x.csv"}, "needs translate"),
        ({"architecture": "utterances", "turns": 1}, "turns must be null"),
        ({"adapt": "csnli"}, "is none of"),
        ({"extra": "mnli"}, "snli"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        settings_for("bert", "nli", settings)
