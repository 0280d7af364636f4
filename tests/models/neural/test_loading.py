"""No model starts from weights or a vocabulary that did not load."""

import json
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file

from cscore import InputError, load_entailment, load_tagger, save_model
from cscore.fingerprints import sha256_of

USES = ["tagger", "pair", "utterances", "adapt", "stack", "translator"]
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 470641600\n"


@pytest.fixture
def copy(originals, tmp_path):
    return lambda use: shutil.copytree(originals[use], tmp_path / "checkpoint")


def rewrite(folder, change):
    path = folder / "model.safetensors"
    weights = {key: weight.clone() for key, weight in load_file(path).items()}
    save_file(change(weights), path, metadata={"format": "pt"})


def without(*parts):
    return lambda weights: {k: w for k, w in weights.items() if not any(p in k for p in parts)}


def as_pickle(folder):
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    return folder / "pytorch_model.bin"


FAULTS = {
    "renamed": lambda weights: {f"student.net.{key}": w for key, w in weights.items()},
    "one missing": without("self.query.weight", "encoder.block.0.layer.0.SelfAttention.q."),
    "no embeddings": without("word_embeddings", "shared"),
    "other shape": lambda weights: {
        key: w[1:].clone() if "intermediate" in key or ".wi." in key else w
        for key, w in weights.items()
    },
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("use", USES)
def test_a_body_that_does_not_load_is_refused(use, fault, copy, train_with):
    rewrite(folder := copy(use), FAULTS[fault])
    with pytest.raises(InputError, match=r"checkpoint: \d+ weight.* would be random"):
        train_with(use, folder)


@pytest.mark.parametrize("use", USES[:4])
def test_the_head_and_the_pooler_may_be_new(use, copy, train_with):
    """The checkpoint has a head for three other labels."""
    folder = copy("stack")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"id2label": dict(enumerate("abc"))}))
    rewrite(folder, without("pooler"))
    body = train_with(use, folder, learning_rate=1e-9).network.model.base_model
    key = "encoder.layer.0.output.dense.weight"
    saved = load_file(folder / "model.safetensors")[f"bert.{key}"]
    torch.testing.assert_close(body.get_parameter(key).data, saved, atol=1e-3, rtol=0)


@pytest.mark.parametrize("layer", ["classifier", "pooler"])
def test_a_frozen_model_may_miss_nothing(layer, copy, train_with):
    rewrite(folder := copy("stack"), without(layer))
    with pytest.raises(InputError, match=rf"2 weight.*{layer}"):
        train_with("stack", folder)


@pytest.mark.parametrize("use", USES[:3])
def test_a_stored_model_may_miss_nothing(use, originals, train_with, tmp_path):
    save_model(train_with(use, originals[use]), folder := tmp_path / "model")
    rewrite(folder, without("classifier.bias", "pooler.dense.bias"))
    manifest = json.loads((folder / "cscore.json").read_text())
    manifest["files"]["model.safetensors"] = sha256_of(folder / "model.safetensors")
    (folder / "cscore.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="would be random"):
        (load_tagger if use == "tagger" else load_entailment)(folder)


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json"])
@pytest.mark.parametrize("use", USES)
def test_a_pointer_is_named(use, name, copy, train_with):
    ((folder := copy(use)) / name).write_text(POINTER)
    with pytest.raises(InputError, match=rf"{name}: is a Git LFS pointer.*git lfs pull"):
        train_with(use, folder)


@pytest.mark.parametrize("front_end", ["pieces", "character_bert"])
def test_a_pointer_for_pickled_weights_is_named(front_end, copy, train_with):
    as_pickle(folder := copy("tagger")).write_text(POINTER)
    with pytest.raises(InputError, match=r"pytorch_model\.bin: is a Git LFS pointer"):
        train_with("tagger", folder, front_end=front_end)


@pytest.mark.parametrize("use", ["tagger", "pair", "stack"])
def test_a_vocabulary_that_is_absent_or_a_pointer_is_refused(use, copy, train_with):
    ((folder := copy(use)) / "tokenizer.json").unlink()
    with pytest.raises(InputError, match="has no tokenizer files"):
        train_with(use, folder)
    (folder / "vocab.txt").write_text(POINTER)
    with pytest.raises(InputError, match=r"vocab\.txt: is a Git LFS pointer"):
        train_with(use, folder)


def test_pointers_for_files_that_are_not_read_do_no_harm(copy, train_with, sentences):
    whole = train_with("tagger", folder := copy("tagger"))
    for name in ("pytorch_model.bin", "tf_model.h5", "vocab.txt"):
        (folder / name).write_text(POINTER)
    words = [sentences[0].tokens]
    assert train_with("tagger", folder).tag(words) == whole.tag(words)


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
@pytest.mark.parametrize("name", ["model.safetensors", "pytorch_model.bin", "tokenizer.json"])
def test_a_cut_off_file_is_named(name, share, copy, train_with):
    folder = copy("tagger")
    path = as_pickle(folder) if name.endswith(".bin") else folder / name
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(InputError, match=f"{name}: is cut off"):
        train_with("tagger", folder)
