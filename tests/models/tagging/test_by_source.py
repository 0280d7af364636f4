"""Two sources tag `yaar` differently, and only a far word tells them apart."""

from dataclasses import replace

import pytest

import cscore
from cscore import InputError, Sentence
from cscore.catalogue.download import Downloads
from cscore.catalogue.preparation import prepare
from cscore.catalogue.sources import OwnCorpus
from cscore.cli.app import main
from cscore.models.crf import sentence_features

HABITS = {"chat": ("lol", "INTJ"), "forum": ("regards", "NOUN")}


def post(source, thing):
    last, tag = HABITS[source]
    words = "yaar", "ye", "wala", "naya", thing, last
    return Sentence(f"{source}/{thing}", words, pos=(tag, "DET", "ADP", "ADJ", "NOUN", "X"))


TRAIN = [post(s, t) for s in HABITS for t in ("phone", "bag", "pen", "car", "book", "cup", "fan")]
HELD = [post(source, "table") for source in HABITS]


def firsts(sentences):
    return [sentence.pos[0] for sentence in sentences]


def test_a_predicted_source_gives_the_headline_and_the_given_one_a_probe():
    assert len(set(firsts(cscore.train_tagger(TRAIN, task="pos").predict(HELD)))) == 1
    model = cscore.train_tagger(TRAIN, task="pos", model="by_source")
    misfiled = [replace(HELD[0], id="forum/9"), replace(HELD[1], id="elsewhere/9")]
    assert firsts(model.predict(misfiled)) == ["INTJ", "NOUN"]
    assert firsts(model.probes(misfiled)["given-sources"]) == ["NOUN", "NOUN"]
    [(tags, probabilities), empty] = model.tag_with_probabilities([HELD[0].tokens, []])
    chosen = [word[tag] for word, tag in zip(probabilities, tags, strict=True)]
    assert (len(tags), empty) == (6, ([], []))
    assert model.confidence([HELD[0].tokens, []], [tags, []]) == [chosen, []]


def test_an_encoder_can_be_told_the_source(tiny_encoder, tmp_path):
    inner = {"source": tiny_encoder, "epochs": 2, "lexical": 5}
    model = cscore.train_tagger(TRAIN, task="pos", model="by_source", settings={"model": inner})
    cscore.save_model(model, tmp_path / "model")
    assert firsts(cscore.load_tagger(tmp_path / "model").predict(HELD)) == ["INTJ", "NOUN"]


def test_one_source_is_refused():
    with pytest.raises(InputError, match=r"needs 2 to 32 sources.*--source-column"):
        cscore.train_tagger(TRAIN[:7], task="pos", model="by_source")


@pytest.mark.parametrize("how", ["files", "column"])
def test_the_command_takes_sources_from_files_or_a_column(how, tmp_path):
    for source in HABITS:
        own = [replace(s, id=s.tokens[4]) for s in TRAIN if s.source == source]
        cscore.write_records(tmp_path / f"{source}.conll", own)
    rows = [replace(s, id=str(n), extra={"App": s.source}) for n, s in enumerate(TRAIN)]
    cscore.write_records(tmp_path / "all.csv", rows)
    data = "{0}/chat.conll {0}/forum.conll" if how == "files" else "{0}/all.csv --source-column app"
    with pytest.raises(SystemExit, match="0"):
        main(f"train {data} --task pos --model by_source --out {{0}}/m".format(tmp_path).split())
    assert firsts(cscore.load_tagger(tmp_path / "m").predict(HELD)) == ["INTJ", "NOUN"]


def test_a_corpus_names_the_column_of_its_sources(tmp_path):
    names = ["Chat", "chat ", "forum/old"]
    rows = [replace(s, id=str(n), extra={"app": names[n % 3]}) for n, s in enumerate(TRAIN)]
    cscore.write_records(path := tmp_path / "all.jsonl", rows)
    source = OwnCorpus(task="pos", path=str(path), source_column="app").source()
    items = prepare("mine", source, Downloads(tmp_path)).items
    assert [s.source for s in items[:3]] == ["chat", "chat", "forum|old"]


def test_invisible_separators_in_a_users_text_are_words_like_any_other():
    assert "bias" in sentence_features(["\u2063kal", "aana"])[0]
    rows = sentence_features(["\u2063."] * 12)
    assert len(rows[-1]) == 2 * len(sentence_features(["kal", "\u2063."])[-1])
