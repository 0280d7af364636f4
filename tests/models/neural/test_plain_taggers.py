"""A tagger with frozen layers, and a saved one in the hands of transformers."""

from dataclasses import replace

import onnx
import pytest
import torch
import transformers
from safetensors.torch import load_file
from tokenizers.pre_tokenizers import ByteLevel

import cscore
from cscore import Sentence
from cscore.models.encoder import export

TRAIN = [Sentence("1", ("ab", "abababab", "ba"), pos=("A", "B", "C"))] * 4
QUICK = {"epochs": 10, "learning_rate": 0.005, "precision": "float32"}


@pytest.fixture
def roberta(tmp_path, public_data):
    """Two layers, and a tokenizer of bytes that marks a word's start by the space before it."""
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(ByteLevel.alphabet())]
    tokenizer = transformers.RobertaTokenizer(vocab={p: i for i, p in enumerate(pieces)}, merges=[])
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.RobertaConfig(vocab_size=len(pieces), num_hidden_layers=2, **sizes)
    torch.manual_seed(0)
    for part in (tokenizer, transformers.RobertaModel(config)):
        part.save_pretrained(tmp_path / "roberta")
    return tmp_path / "roberta"


def trained(source, folder, dev=(), **more):
    model = cscore.train_tagger(
        TRAIN, task="pos", model=str(source), dev=dev, settings=QUICK | more
    )
    cscore.save_model(model, folder)
    return model


def test_only_the_top_layers_learn_and_only_training_text_is_cached(
    roberta, tmp_path, cached_outputs
):
    model = trained(roberta, tmp_path / "model", top_layers=1, epochs=40)
    before, after = (load_file(f / "model.safetensors") for f in (roberta, tmp_path / "model"))
    kept = {name.removeprefix("roberta."): weights for name, weights in after.items()}
    moved = {name[:15] for name in before.keys() & kept if not before[name].equal(kept[name])}
    assert moved == {"encoder.layer.1"}
    assert model.tag([TRAIN[0].tokens, ["new"]])[0] == ["A", "B", "C"]
    assert len(cached_outputs("layers")) == 1


def test_a_pipeline_gives_the_first_word_the_pieces_that_training_saw(roberta, tmp_path):
    model = trained(roberta, tmp_path / "model")
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path / "model")
    assert tokenizer("ab ba")["input_ids"] == model.windows([["ab", "ba"]])[0].units


def test_the_card_states_the_dev_score_that_a_pipeline_gets(roberta, tmp_path):
    dev = [Sentence("2", ("ab", "babababa", "ba", "ba"), pos=("A", "B", "C", "C"))]
    model = trained(roberta, tmp_path / "model", dev)
    pieces = transformers.pipeline("token-classification", str(tmp_path / "model"), device="cpu")(
        " ".join(dev[0].tokens)
    )
    tags = [piece["entity"] for piece in pieces if piece["word"] == "Ġ"]
    ours, theirs = (
        25 * sum(map(str.__eq__, own, dev[0].pos)) for own in (model.predict(dev)[0].pos, tags)
    )
    card = (tmp_path / "model/README.md").read_text()
    assert f"dev accuracy from {ours:.1f} to {theirs:.1f}." in card


def test_an_export_takes_weights_that_lie_beside_the_graph(roberta, tmp_path, monkeypatch):
    """A stand-in for what torch does with a model over 2 GB, such as `xlmr_large`."""

    def as_if_large(model, inputs, file, real=torch.onnx.export, **options):
        assert isinstance(file, str), "the output file must be a file path"
        real(model, inputs, file, **options)
        apart = {"save_as_external_data": True, "all_tensors_to_one_file": False}
        onnx.save(onnx.load(file), file, **apart)

    monkeypatch.setattr(torch.onnx, "export", as_if_large)
    model = trained(roberta, tmp_path / "model")
    small = replace(model, network=export.exported(model.network))
    assert small.predict(TRAIN) == model.predict(TRAIN)
    monkeypatch.setattr(export, "_MOST_WEIGHTS", 1000)
    with pytest.raises(cscore.InputError, match="too large to export"):
        export.exported(model.network)
