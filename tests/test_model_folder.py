import json

import pytest

from cscore import InputError, load_entailment, load_tagger, save_model, train_tagger
from cscore.tagging.crf import CrfTagger


@pytest.fixture
def tagger(sentences):
    return train_tagger(sentences[:5], task="pos")


@pytest.fixture
def folder(tagger, tmp_path):
    save_model(tagger, tmp_path / "model")
    return tmp_path / "model"


def test_an_earlier_model_is_replaced(folder, sentences):
    save_model(train_tagger(sentences[:5], task="lid"), folder)
    assert load_tagger(folder).task == "lid"


def test_a_users_file_is_never_deleted(folder, tagger):
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"holds notes\.txt"):
        save_model(tagger, folder)
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_failed_save_keeps_the_earlier_model(folder, tagger, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(CrfTagger, "write", fail)
    with pytest.raises(KeyboardInterrupt):
        save_model(tagger, folder)
    assert load_tagger(folder) == tagger
    assert list(folder.parent.iterdir()) == [folder]


def test_a_cut_off_file_is_named(folder):
    weights = folder / "model.crfsuite"
    weights.write_bytes(weights.read_bytes()[:200])
    with pytest.raises(InputError, match=r"model\.crfsuite: missing or damaged"):
        load_tagger(folder)


def test_a_newer_format_asks_for_an_upgrade(folder):
    (folder / "cscore.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="Upgrade cscore"):
        load_tagger(folder)


def test_the_wrong_kind_of_model_names_the_right_command(folder):
    with pytest.raises(InputError, match="cscore tag"):
        load_entailment(folder)
