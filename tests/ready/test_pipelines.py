"""Ready pipelines, built from the sample in place of the public corpora."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import cscore
from cscore import InputError, InputWarning
from cscore.catalogue.download import Downloads
from cscore.cli.app import main
from cscore.ready import building, recipes
from cscore.ready.cache import Facts, folder_of
from cscore.ready.corpora import SOURCES, Corpora

TEXT = "Kal Delhi mein meeting है"


@pytest.fixture(scope="module")
def built(tmp_path_factory, sentences):
    """A cache in which two callers asked for hi-en at once, and the corpora that were read."""
    read = []

    def parts(self, name):
        read.append(name)
        self.credits.append(building.Credit(name, "someone", SOURCES[name].licence))
        # Training holds the test part too, which the recipe must clear it of.
        start = 100 if name in ("Tweebank", "Hindi PUD") else 0  # the sample is not of one language
        return sentences[start:120], sentences[100:120]

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor() as threads:
        patch.setenv("CSCORE_CACHE", str(cache := tmp_path_factory.mktemp("cache")))
        patch.setattr(Corpora, "parts", parts)
        first, second = threads.map(cscore.load, ["hi-en", "en-hi"])
        assert first(TEXT) == second(TEXT)
    return cache, list(read), parts


@pytest.fixture
def cache(built, monkeypatch, tmp_path):
    shutil.copytree(built[0], tmp_path / "cache")
    monkeypatch.setenv("CSCORE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Corpora, "parts", built[2])


def test_two_callers_at_once_build_it_once(built):
    assert built[1].count("enhi_ud_pos") == 1


def test_it_gives_every_layer_and_draws_itself(cache):
    sentence = cscore.load("hi-en")(TEXT + " <b>")
    assert sentence.lang[2:5] == ("hi", "en", "hi")
    assert (sentence.pos[2], sentence.pos[4], sentence.ner[2]) == ("ADP", "AUX", "O")
    assert (sentence.offsets[3], sentence.switches[0].index) == ((15, 22), 3)
    assert "hi → en" in sentence._repr_html_()
    assert "&lt;" in sentence._repr_html_()


@pytest.mark.parametrize("pair", recipes.RECIPES)
def test_nothing_that_is_held_out_is_learnt(cache, pair, sentences):
    recipe = recipes.RECIPES[pair](Corpora(None))
    parts = [recipe.lid, recipe.pos, recipe.ner, recipe.encoder, *(s for s, _ in recipe.coarse)]
    learnt = {sentence.id for part in parts for sentence in part}
    assert learnt and learnt.isdisjoint(sentence.id for sentence in sentences[100:120])


def test_its_card_has_the_licences_and_the_held_out_scores(cache, sentences):
    held, folder = sentences[100:120], folder_of("hi-en", "fast")
    tags = cscore.load("hi-en").steps[1].tag([sentence.tokens for sentence in held])
    right = [
        a == b for s, own in zip(held, tags, strict=True) for a, b in zip(s.pos, own, strict=True)
    ]
    score = next(score for score in Facts.read(folder).scores if score.task == "pos")
    assert (score.words, score.value) == (len(right), pytest.approx(sum(right) / len(right)))
    assert f"| {100 * score.value:.1f} (" in (folder / "README.md").read_text()
    for card in (folder / "README.md", folder / "pos/README.md"):
        assert "| Tweebank | someone | CC BY-NC-SA 4.0 |" in card.read_text()


def test_labelled_text_that_it_learnt_from_is_pointed_out(cache, sentences):
    pipeline = cscore.load("hi-en")
    pipeline.annotate(sentences[100:120])
    pipeline.annotate([replace(s, lang=None, pos=None, ner=None) for s in sentences[:20]])
    with pytest.warns(InputWarning, match="has learnt from"):
        pipeline.annotate(sentences[:20])


@pytest.mark.filterwarnings("ignore:The tokenizer of")
def test_best_adds_an_encoder_and_says_first_how_long_it_takes(
    cache, tiny_encoder, monkeypatch, capsys
):
    monkeypatch.setattr(building, "ENCODER", {"source": tiny_encoder, "epochs": 1})
    assert cscore.load("hi-en", quality="best")(TEXT).pos[2] == "ADP"
    assert capsys.readouterr().err.startswith("Building hi-en at best, once. It takes about")
    assert "XLM-RoBERTa" in (folder_of("hi-en", "best") / "README.md").read_text()


def test_a_third_script_is_not_neutral_in_silence(cache):
    with pytest.warns(InputWarning, match="the Tamil script"):
        cscore.load("hi-en")("kal நாளை")


def test_a_damaged_cache_names_the_folder_to_delete(cache):
    (folder_of("hi-en", "fast") / "pos/model.crfsuite").write_bytes(b"")
    with pytest.raises(InputError, match=r"Delete \S+fast to"):
        cscore.load("hi-en")


def test_with_no_corpora_it_gives_language_ids_and_says_what_is_missing(monkeypatch, tmp_path):
    def fetch(self, file):
        raise InputError("could not be fetched")

    monkeypatch.setenv("CSCORE_CACHE", str(tmp_path))
    monkeypatch.setattr(Downloads, "fetch", fetch)
    with pytest.warns(InputWarning, match="no parts of speech or entities.*could not be fetched"):
        sentence = cscore.load("es-en")("quiero comprar the tickets")
    assert (sentence.lang, sentence.pos) == (("es", "es", "en", "en"), None)
    assert not folder_of("es-en", "fast").exists()


def test_the_command_takes_a_pair(cache, file, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit, match="0"):
            main(["tag", *map(str, arguments)])
        return json.loads(capsys.readouterr().out)

    assert run("en-hi", file(TEXT, "a.txt"))["predicted_layers"] == ["lang", "ner", "pos"]
    swahili = file("kesho tutaenda sokoni " * 40, "sw.txt")
    tagged = run("sw-en", file("kesho meeting", "b.txt"), "--text", f"sw={swahili}")
    assert tagged["lang"] == ["sw", "en"]


def test_an_unknown_quality_is_refused():
    with pytest.raises(InputError, match="fast or best"):
        cscore.load("hi-en", quality="good")


@pytest.mark.skipif(not os.environ.get("CSCORE_MIRROR"), reason="needs the real corpora")
def test_the_two_scripts_hold_out_the_same_sentences(tmp_path):
    corpora = Corpora(replace(Downloads.of_workspace(), cache=tmp_path))
    roman, native = (corpora.parts(f"enhi_ud_pos{n}")[1] for n in ("", " in Devanagari"))
    assert len(roman) == 186
    assert [sentence.pos for sentence in roman] == [sentence.pos for sentence in native]
