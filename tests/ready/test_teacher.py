"""`quality="best"`, with a tiny encoder and the sample in place of the public corpora."""

import pytest

import cscore
from cscore import InputError, Sentence
from cscore.catalogue.download import Downloads
from cscore.models.neural.states import StateReader
from cscore.ready import teacher
from cscore.ready.corpora import joined, marked_sentences, with_common_entities

pytestmark = pytest.mark.filterwarnings("ignore:The tokenizer of")


@pytest.fixture
def small_recipe(monkeypatch, tmp_path, tiny_encoder, sentences):
    monkeypatch.setenv("CSCORE_CACHE", str(tmp_path))
    lessons = dict.fromkeys(teacher.SETTINGS, sentences[:80])
    monkeypatch.setitem(teacher.RECIPES, "hi-en", lambda corpora: lessons)
    for task, settings in teacher.SETTINGS.items():
        small = {"source": tiny_encoder, "networks": 1, "epochs": 3}
        monkeypatch.setitem(teacher.SETTINGS, task, settings.model_copy(update=small))


def test_it_is_built_once_for_a_recipe_and_reads_a_text_once(small_recipe, monkeypatch, capsys):
    cscore.load("hi-en", quality="best")
    assert capsys.readouterr().err.startswith("Building hi-en at best, once.")
    best, readings, read = cscore.load("hi-en", quality="best"), [], StateReader.__call__
    assert "Building" not in capsys.readouterr().err
    monkeypatch.setattr(StateReader, "__call__", lambda *given: readings.append(1) or read(*given))
    sentence = best("@dev kal office mein meeting hai")
    assert (sentence.lang[3], sentence.pos[3], sentence.ner[0]) == ("hi", "ADP", "O")
    assert len(readings) == 1

    monkeypatch.setattr(teacher, "_CODE", "another recipe")
    cscore.load("hi-en", quality="best")
    assert "Building" in capsys.readouterr().err


def test_without_its_corpora_it_is_an_error_and_no_other_model(monkeypatch, tmp_path):
    def fetch(self, file):
        raise InputError("could not be fetched")

    monkeypatch.setenv("CSCORE_CACHE", str(tmp_path))
    monkeypatch.setattr(Downloads, "fetch", fetch)
    with pytest.raises(InputError, match="could not be fetched"):
        cscore.load("es-en", quality="best")
    assert not any(tmp_path.glob("es-en-best*"))


def test_split_words_are_joined_with_the_first_parts_tag():
    words = ("do", "n't", "de", "el", "de+", "+el", "@", "ana")
    sentence = joined(Sentence("1", words, pos=tuple("abcdefgh")))
    assert (sentence.tokens, sentence.pos) == (("don't", "del", "del", "@ana"), tuple("aceg"))


def test_mentions_clinging_punctuation_and_other_types_are_no_entities():
    words = ("@ana", "New", "York,", "Tetris", "Acme")
    tags = ("B-PER", "B-location", "I-location", "B-product", "I-corporation")
    sentence = with_common_entities(Sentence("1", words, ner=tags))
    assert sentence.ner == ("O", "B-LOC", "I-LOC", "O", "O", "B-ORG")


def test_marked_names_become_tags():
    [sentence] = marked_sentences(["kal [PER Meera Iyer], [LOC Goa] chalo"])
    assert sentence.ner == ("O", "B-PER", "I-PER", "O", "B-LOC", "O")
