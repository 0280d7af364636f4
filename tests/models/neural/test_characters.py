"""Against the published description of CharacterBERT."""

import os

import pytest
import torch
from transformers import BertConfig, BertModel

from cscore import InputError, Sentence, load_tagger, save_model, train_tagger
from cscore.models.encoder.characters import (
    CLS,
    SEP,
    CharacterSplitter,
    character_ids,
    imitator,
    load_character_bert,
    spelling,
)
from cscore.models.neural.encoders import load_token_classifier, load_tokenizer
from cscore.models.neural.training import Schedule
from cscore.models.neural.windows import PieceSplitter, windows_of

FRONT = "character_bert.embeddings.word_embeddings."
CHANNELS = [32, 32, 64, 128, 256, 512, 1024]
SHAPES = {"_char_embedding_weights": [263, 16]}
SHAPES |= {"_projection.weight": [768, 2048], "_projection.bias": [768]}
for i, channels in enumerate(CHANNELS):
    SHAPES |= {f"char_conv_{i}.weight": [channels, 16, i + 1], f"char_conv_{i}.bias": [channels]}
for i in range(2):
    SHAPES |= {f"_highways._layers.{i}.weight": [4096, 2048], f"_highways._layers.{i}.bias": [4096]}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """Random weights under the keys and shapes of the published checkpoint."""
    torch.manual_seed(0)
    body = BertModel(BertConfig(vocab_size=1)).state_dict()
    del body["embeddings.word_embeddings.weight"]
    state = {f"character_bert.{key}": value for key, value in body.items()}
    state |= {FRONT + key: 0.05 * torch.randn(shape) for key, shape in SHAPES.items()}
    state["character_bert.embeddings.position_ids"] = torch.arange(512)[None]
    state["cls.predictions.bias"] = torch.zeros(7)
    folder = tmp_path_factory.mktemp("published")
    torch.save(state, folder / "pytorch_model.bin")
    return str(folder), state


def test_words_are_spelt_in_bytes():
    hi, cls, long = character_ids([spelling("hi"), CLS, spelling("क" * 20)]).tolist()
    assert (hi, cls) == ([259, 105, 106, 260] + [261] * 46, [259, 257, 260] + [261] * 47)
    assert long == [259, *[225, 165, 150] * 16, 260]


def test_the_published_model_gets_lower_case_with_punctuation_apart():
    splitter = CharacterSplitter(BertConfig(), 4, basic=True)
    parts = [spelling(part) for part in ("can", "'", "t")]
    assert splitter.pieces(["Can't", "\u200d"]) == [parts, [()]]


def test_the_loaded_front_end_computes_the_published_formula(published):
    source, state = published
    model, characters = load_character_bert(source, ["A", "B"])
    assert sum(p.numel() for p in characters.parameters()) == 18_562_416
    key = "encoder.layer.11.output.dense.weight"
    assert torch.equal(model.bert.get_parameter(key), state[f"character_bert.{key}"])

    def weights(name):
        return state[f"{FRONT}{name}.weight"], state[f"{FRONT}{name}.bias"]

    ids = character_ids([CLS, spelling("hello"), spelling("!")])
    looked_up = state[f"{FRONT}_char_embedding_weights"][ids].transpose(1, 2)
    maxima = [torch.conv1d(looked_up, *weights(f"char_conv_{i}")).amax(2) for i in range(7)]
    x = torch.cat(maxima, dim=1).relu()
    for i in range(2):
        both = torch.nn.functional.linear(x, *weights(f"_highways._layers.{i}"))
        gate = both[:, 2048:].sigmoid()
        x = gate * x + (1 - gate) * both[:, :2048].relu()
    expected = torch.nn.functional.linear(x, *weights("_projection"))
    torch.testing.assert_close(characters(ids), expected)


@pytest.mark.parametrize("fault", ["missing", "unknown", "shape"])
def test_a_checkpoint_that_differs_is_refused(published, monkeypatch, fault):
    state, key = dict(published[1]), f"{FRONT}char_conv_3.bias"
    value = state.pop(key)
    state |= {"unknown": {key: value, key + "2": value}, "shape": {key: value[1:]}}.get(fault, {})
    monkeypatch.setattr("cscore.models.encoder.characters._published_weights", lambda *_: state)
    with pytest.raises(InputError, match=r"not a CharacterBERT checkpoint.*char_conv_3"):
        load_character_bert("any", ["A"])


def test_the_alias_trains_and_reloads(published, tmp_path):
    data = [Sentence("1", ("Can't", "aa", "."), pos=("AUX", "VERB", "PUNCT"))]
    settings = {"source": published[0], "epochs": 1}
    tagger = train_tagger(data, task="pos", model="character_bert", settings=settings)
    save_model(tagger, tmp_path / "model")
    first, second = tagger.network, load_tagger(tmp_path / "model").network
    logits = [net(windows_of([data[0].tokens], net.splitter))[0] for net in (first, second)]
    assert logits[0].shape == (3, 3)
    torch.testing.assert_close(*logits)


def test_imitation_brings_each_word_nearest_to_its_own_embedding(tiny_encoder, monkeypatch):
    monkeypatch.setattr("cscore.models.encoder.characters._CHANNELS", (64, 128, 128))
    model, words = load_token_classifier(tiny_encoder, ["A"]), list("abcdefgh")
    splitter = PieceSplitter(load_tokenizer(tiny_encoder), model.config, 4)
    torch.manual_seed(0)
    characters = imitator(model, splitter, words, Schedule(40, 1, 0, 1))
    targets = model.get_input_embeddings().weight[[ids[0] for ids in splitter.pieces(words)]]
    vectors = characters(character_ids([*map(spelling, words)]))
    assert torch.cdist(vectors, targets).argmin(dim=1).tolist() == list(range(8))


@pytest.mark.skipif(
    "CSCORE_CHARACTER_BERT" not in os.environ,
    reason="set CSCORE_CHARACTER_BERT to helboukkouri/character-bert, or to a folder with it",
)
def test_parity_with_the_published_weights():
    model, characters = load_character_bert(os.environ["CSCORE_CHARACTER_BERT"], ["A"])
    vectors = characters.embed([[CLS, *map(spelling, ["hello", "world", "!"]), SEP]])
    first = model.eval().bert(inputs_embeds=vectors).last_hidden_state[0, 0, :5].tolist()
    assert first == pytest.approx([-0.065009, 0.282772, -0.292036, -0.156121, 0.16317], abs=1e-5)
