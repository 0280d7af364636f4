from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel, T5Config

import cscore
from cscore import InputError, Sentence
from cscore.models.frozen.respelling import Respeller, is_romanised_hindi
from cscore.models.kind import Training
from cscore.models.neural.states import StateReader
from cscore.models.presets import settings_for
from cscore.models.training import fit
from cscore.tasks.table import TASKS

pytestmark = pytest.mark.usefixtures("public_data")
HABITS = {"chat": ("lol", "INTJ"), "forum": ("regards", "NOUN")}


@pytest.fixture(scope="module")
def deep(tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("deep")
    AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(folder)
    torch.manual_seed(0)
    BertModel(BertConfig.from_pretrained(tiny_encoder, num_hidden_layers=6)).save_pretrained(folder)
    return str(folder)


def reader(source, layers=None, keep=False):
    return StateReader.of(source, None, layers, torch.device("cpu"), "float32", keep=keep)


def best(train, source, task="pos", **settings):
    settings = {"source": source, "networks": 1, "epochs": 3, "respell": False} | settings
    return cscore.train_tagger(train, task=task, model="best", settings=settings)


def test_a_word_has_the_mean_of_its_pieces_in_the_whole_encoders_layers(deep):
    pieces = AutoTokenizer.from_pretrained(deep)("kal a", return_tensors="pt")
    hidden = AutoModel.from_pretrained(deep)(**pieces, output_hidden_states=True).hidden_states
    both = torch.cat([hidden[3][0], hidden[5][0]], dim=1).detach().numpy()
    states, _, empty = reader(deep)([["kal", "a"], ["a", "longer", "sentence"], []])
    assert states == pytest.approx(np.stack([both[1:4].mean(axis=0), both[4]]), abs=3e-3)
    assert empty.shape == (0, 64)


def test_each_word_of_a_sentence_longer_than_a_window_has_its_own_state(deep):
    words = ["a"] * 200
    first, second = reader(deep, [1])([words, [*words[:150], "b", *words[151:]]])
    assert np.abs(first - second).sum(axis=1).argmax() == 150


def test_bfloat16_states_are_those_of_autocast_and_the_networks_learn_in_it(deep, sentences):
    pieces = AutoTokenizer.from_pretrained(deep)("a", return_tensors="pt")
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        hidden = AutoModel.from_pretrained(deep)(**pieces, output_hidden_states=True).hidden_states
    [states] = replace(reader(deep, [2]), precision="bfloat16")([["a"]])
    assert np.array_equal(states[0], hidden[2][0, 1].half().numpy())
    train = sentences[:8]
    model = best(train, deep, precision="bfloat16", lexical=0, epochs=40)
    assert TASKS["pos"].score(train, model.predict(train)) > 0.8


def test_a_layer_that_the_encoder_lacks_is_refused(deep):
    with pytest.raises(InputError, match="has 6 layers, and no layer 7"):
        reader(deep, [2, 7])


def test_a_model_with_a_decoder_is_refused(tmp_path):
    T5Config().save_pretrained(tmp_path)
    with pytest.raises(InputError, match="has a decoder too"):
        reader(str(tmp_path))


def test_kept_states_serve_only_the_same_layers(deep, monkeypatch):
    [first] = reader(deep, [2], keep=True)([["kal"]])
    monkeypatch.setattr(StateReader, "_hidden", lambda *_: pytest.fail("read again"))
    assert np.array_equal(reader(deep, [2], keep=True)([["kal"]])[0], first)
    with pytest.raises(pytest.fail.Exception):
        reader(deep, [3], keep=True)([["kal"]])


def test_only_an_experiment_leaves_states_on_disk(deep, sentences, tmp_path, cached_outputs):
    train, text = sentences[:5], [["kuch", "niji", "baat"]]
    model = best(train, deep)
    model.tag(text)
    assert len(cached_outputs("states")) == 0
    cscore.save_model(
        fit(Training(TASKS["pos"], train, repeated=True), model.settings), tmp_path / "m"
    )
    before = len(cached_outputs("states"))
    cscore.load_tagger(tmp_path / "m").tag(text)
    assert len(cached_outputs("states")) == before >= 5


def post(source, thing, tag):
    words = "yaar", "bhai", "dost", "guru", "boss", "ye", "wala", thing, HABITS[source][0]
    return Sentence(f"{source}/{thing}", words, pos=(*[tag] * 5, "DET", "ADP", "NOUN", "X"))


def test_it_is_told_the_sources_only_where_they_tag_differently(deep, tmp_path):
    things = ("phone", "bag", "pen", "car", "book", "cup", "fan")
    train = [post(source, thing, tag) for source, (_, tag) in HABITS.items() for thing in things]
    train.append(Sentence("chat/empty", (), pos=()))
    held = [post(source, "table", "X") for source in HABITS]
    cscore.save_model(best(train, deep, lexical=0, epochs=20), tmp_path / "model")
    model = cscore.load_tagger(tmp_path / "model")
    assert [sentence.pos[0] for sentence in model.predict(held)] == ["INTJ", "NOUN"]
    misfiled = model.probes([replace(held[0], id="forum/1")])["given-sources"]
    assert misfiled[0].pos[0] == "NOUN"
    assert model.tag([[]]) == [[]]
    alike = [post(source, thing, "NOUN") for source in HABITS for thing in things]
    assert best(alike, deep).probes(held) == best(train, deep, sources=False).probes(held) == {}
    with pytest.raises(InputError, match="uses sources by itself"):
        settings_for("by_source", "pos", {"model": "best"})


def test_the_bonus_finds_more_entities_and_the_sequences_stay_valid(deep, sentences):
    words = [sentence.tokens for sentence in sentences[60:80]]
    shy, bold = (best(sentences[:60], deep, "ner", entity_bonus=x).tag(words) for x in (0, 6))
    assert sum(own.count("O") for own in bold) < sum(own.count("O") for own in shy)
    pairs = [pair for own in bold for pair in zip(["O", *own], own, strict=False)]
    assert all(before[2:] == tag[2:] for before, tag in pairs if tag.startswith("I-"))


@pytest.mark.parametrize(
    ("text", "respelt"),
    [
        ("Main kal OFFICE jaunga yaaaar !", "मैं कल office जाऊँगा यार !"),
        ("the main road is #Closed", "the main road is closed"),
        ("@Amit # तुम bahut zxqv", "अमित # तुम बहुत zxqv"),
        ("", ""),
    ],
)
def test_hindi_words_are_respelt_and_english_ones_that_look_alike_are_not(text, respelt):
    assert Respeller.new()([text.split()]) == [respelt.split()]


def test_only_romanised_hindi_is_respelt_unasked():
    hinglish = "mujhe yeh movie bahut pasand hai aur tumhe"
    others = [
        "ami tomar sathe office jabo kintu late hobe",
        "pero yo quiero ir al mall with my friends",
        "the main thing is to do the work",
        "मुझे यह movie बहुत पसंद है",
        "",
    ]
    assert [text for text in (hinglish, *others) if is_romanised_hindi([text.split()])] == [
        hinglish
    ]


def test_a_stored_model_reads_the_respelling_too_and_holds_all_that_it_needs_for_that(
    deep, sentences, tmp_path, monkeypatch
):
    model, text = best(sentences[:40], deep, respell="auto"), [["Kal", "nahi"]]
    cscore.save_model(model, tmp_path / "model")
    monkeypatch.setattr(Respeller, "new", lambda: pytest.fail("built from the word lists"))
    stored = cscore.load_tagger(tmp_path / "model")
    assert stored.settings.respell is True
    both = np.hstack([reader(deep)([words])[0] for words in (text[0], ["कल", "नहीं"])])
    assert np.array_equal(stored.examples(text)[0].states, both)
    assert stored.tag_with_probabilities(text) == model.tag_with_probabilities(text)


def test_a_classifier_reads_the_respelling_alone(deep, sentences, tmp_path):
    train = [replace(s, label="ab"[n % 2]) for n, s in enumerate(sentences[:40])]
    cscore.save_model(best(train, deep, "classify", respell="auto"), tmp_path / "model")
    stored = cscore.load_tagger(tmp_path / "model")
    [example] = stored.examples([["Kal", "nahi"]])
    assert np.array_equal(example.states, reader(deep)([["कल", "नहीं"]])[0])
    assert stored.probabilities([[], ["kal"]])[1].sum(axis=1) == pytest.approx([1, 1])


def test_taggers_whose_readers_keep_their_states_share_one_reading(deep, sentences, monkeypatch):
    pos, ner = (best(sentences[:20], deep, task) for task in ("pos", "ner"))
    text = [["kal", "Pune", "chalo"]]
    [wanted] = ner.word_logits(text, None)
    replace(pos, reader=reader(deep, keep=True)).tag(text)
    monkeypatch.setattr(StateReader, "_hidden", lambda *_: pytest.fail("read again"))
    [found] = replace(ner, reader=reader(deep, keep=True)).word_logits(text, None)
    assert np.array_equal(found, wanted)
