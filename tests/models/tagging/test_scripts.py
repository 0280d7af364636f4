"""A tagger says when it meets a script that it never saw."""

import json

import pytest

import cscore
from cscore import InputWarning, Sentence

TRAIN = [Sentence("1", ("kal", "meeting", "!", "😅"), ("hi", "en", "other", "other"))] * 5


@pytest.fixture(params=["crf", "encoder"])
def folder(request, tiny_encoder, tmp_path):
    settings = {"source": tiny_encoder, "epochs": 1} if request.param == "encoder" else {}
    model = cscore.train_tagger(TRAIN, task="lid", model=request.param, dev=[], settings=settings)
    cscore.save_model(model, tmp_path / "model")
    return tmp_path / "model"


def test_it_warns_of_words_in_another_script_and_of_nothing_else(folder):
    tagger = cscore.load_tagger(folder)
    assert len(tagger.tag([["mañana", "১২", "🎸", "#தமிழ்"]])[0]) == 4
    with pytest.warns(InputWarning, match="the Cyrillic or Tamil script"):
        tagger.tag([["kal", "நாளை"], ["завтра"]])


def test_a_folder_that_records_no_scripts_warns_where_it_calls_a_script_neutral(tmp_path):
    cscore.save_model(cscore.train_tagger(TRAIN, task="lid"), tmp_path / "old")
    manifest = json.loads((path := tmp_path / "old/cscore.json").read_text())
    del manifest["scripts"], manifest["corpora"]
    path.write_text(json.dumps(manifest))
    tagger = cscore.load_tagger(tmp_path / "old")
    assert cscore.annotate(tagger, TRAIN[:1]) == TRAIN[:1]
    with pytest.warns(InputWarning, match="the Devanagari script"):
        assert (
            cscore.annotate(tagger, [Sentence("2", ("kal", "meeting", "है"))])[0].lang[2] == "other"
        )


def test_a_bilingual_tagger_reads_devanagari_as_the_roman_that_it_learnt(sentences):
    roman = [s for s in sentences if all(word.isascii() for word in s.tokens)]
    tagger = cscore.train_tagger(roman, task="pos", model="bilingual")
    assert tagger.tag([["मैं", "घर", "में", "था"]]) == tagger.tag([["main", "ghar", "mein", "tha"]])
