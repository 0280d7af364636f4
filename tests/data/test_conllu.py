import conllu
import pytest

from cscore import InputError, InputWarning, Sentence, read_sentences, write_records


def treebank(key="Lang"):
    rows = [
        ("1-2", "al", "_", "_"),
        ("1", "a", "ADP", f"{key}=es|ner=O"),
        ("2", "el", "DET", f"SpaceAfter=No|{key}=es"),
        ("2.1", "va", "VERB", f"{key}=es"),
        ("3", "New York", "PROPN", f"{key.lower()}=EN|NER=B-LOC"),
        ("4", "#", "PUNCT", "_"),
    ]
    lines = ("\t".join([n, form, "_", pos, *"_____", misc]) for n, form, pos, misc in rows)
    return "# sent_id = a1\n# text = al New York #\n" + "\n".join(lines)


EXPECTED = Sentence(
    "a1",
    ("a", "el", "New York", "#"),
    ("es", "es", "en", "other"),
    ("ADP", "DET", "PROPN", "PUNCT"),
    ("O", "O", "B-LOC", "O"),
)


@pytest.mark.parametrize("name", ["a.conllu", "a.conll", "a.txt"])
def test_words_are_read_without_ranges_and_empty_nodes(file, name):
    assert read_sentences(file(treebank(), name)) == [EXPECTED]


@pytest.mark.parametrize("key", ["CSID", "LangO", "lid"])
def test_the_only_key_for_languages_is_read(file, key):
    assert read_sentences(file(treebank(key), "a.conllu")) == [EXPECTED]


def test_one_of_several_language_keys_is_suggested_and_can_be_named(file):
    path = file(treebank("LangO").replace("SpaceAfter", "OrigLang"), "a.conllu")
    with pytest.warns(InputWarning, match="'LangO'.*--lang-key"):
        assert read_sentences(path)[0].lang is None
    assert read_sentences(path, lang_key="LangO") == [EXPECTED]
    with pytest.raises(InputError, match="no word has CSID="):
        read_sentences(path, lang_key="CSID")


def test_a_broken_line_is_named(file):
    with pytest.raises(InputError, match="line 9: not a CoNLL-U word"):
        read_sentences(file(treebank() + "\n5 ok", "a.conllu"))


def test_the_conllu_library_reads_what_cscore_writes(tmp_path, sentences):
    write_records(tmp_path / "a.conllu", sentences)
    theirs = conllu.parse((tmp_path / "a.conllu").read_text())
    words = [
        (w["form"], w["upos"], w["misc"].get("Lang", "other"))
        for sentence in theirs
        for w in sentence
    ]
    assert words == [w for s in sentences for w in zip(s.tokens, s.pos, s.lang, strict=True)]
