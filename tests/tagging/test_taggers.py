"""The contract that every tagger keeps."""

import pytest

from cscore import InputError, InputWarning, Sentence, load_tagger, save_model, train_tagger
from cscore.scoring.headline import headline


@pytest.fixture(scope="module", params=["crf", "encoder"])
def train(request, tiny_encoder):
    tiny = {"model": tiny_encoder, "settings": {"epochs": 12, "learning_rate": 0.005}}
    chosen = tiny if request.param == "encoder" else {"model": "crf"}
    return lambda data, **options: train_tagger(data, **chosen | options)


@pytest.fixture(scope="module")
def tagger(train, sentences):
    return train(ascii_only(sentences[:280]), task="lid")


@pytest.fixture(scope="module")
def words(sentences):
    return [[t for t in s.tokens if t.isascii()] for s in sentences[280:]]


def ascii_only(sentences):
    return [s for s in sentences if "".join(s.tokens).isascii()]


def test_it_learns(tagger, sentences):
    held = ascii_only(sentences[280:])
    commonest = headline(held, [["hi"] * len(s.tokens) for s in held], "lid")
    assert headline(held, tagger.tag([s.tokens for s in held]), "lid") > commonest + 0.1


def test_it_reloads_to_the_same_predictions(tagger, words, tmp_path):
    save_model(tagger, tmp_path / "model")
    assert load_tagger(tmp_path / "model").tag(words) == tagger.tag(words)


def test_a_batch_equals_its_sentences_alone(tagger, words):
    assert tagger.tag(words) == [tagger.tag([sentence])[0] for sentence in words]


def test_every_word_gets_a_tag(tagger):
    odd = [["kal", "\u200d", "party"], ["yaar", "listen"] * 300, ["x" * 5000], []]
    tags = tagger.tag(odd)
    assert [len(row) for row in tags] == [3, 600, 1, 0]
    assert {tag for row in tags for tag in row} <= {"en", "hi", "other"}
    assert tagger.tag([]) == []


def test_unsplit_text_is_refused(tagger):
    with pytest.raises(InputError, match="list of words"):
        tagger.tag(["kal party hai"])


def test_one_seed_gives_one_model(train, sentences, words):
    data = ascii_only(sentences)[:20]
    first, second = (train(data, task="pos", dev=[], seed=5) for _ in range(2))
    assert first.tag(words) == second.tag(words)


def test_a_label_only_in_dev_is_named(train):
    seen, unseen = (Sentence("1", ("arre",), pos=(tag,)) for tag in ("NOUN", "INTJ"))
    with pytest.warns(InputWarning, match="count as errors: 'INTJ'"):
        assert train([seen], task="pos", dev=[unseen]).tag([["arre"]]) == [["NOUN"]]


def test_a_tokenizer_that_loses_vowel_signs_is_named(tiny_encoder):
    data = [Sentence("1", ("कुल", "कल"), pos=("ADJ", "ADV"))]
    with pytest.warns(InputWarning, match="cannot tell कुल from कल"):
        train_tagger(data, task="pos", model=tiny_encoder, settings={"epochs": 1})


def test_all_faulty_settings_are_reported_together(sentences):
    with pytest.raises(
        InputError, match=r"(?s)c1: .*greater.*iteration: .*did you mean iterations"
    ):
        train_tagger(sentences, task="pos", settings={"c1": -1, "iteration": 3})


def test_a_column_of_words_is_not_taken_for_labels(sentences):
    with pytest.raises(InputError, match="order of the columns"):
        train_tagger([s.with_labels("pos", s.tokens) for s in sentences], task="pos")
