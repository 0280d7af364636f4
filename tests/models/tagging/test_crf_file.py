"""The temporary file through which CRFsuite gives its model."""

import os
import tempfile

import pycrfsuite
import pytest

import cscore
from cscore.models import crf


@pytest.fixture
def train_in(sentences, tmp_path, monkeypatch):
    """Trains with a temporary folder of this name, and says whether the model is the usual one."""
    usual = cscore.train_tagger(sentences[:20], task="pos")

    def train_in(name):
        (tmp_path / name).mkdir()
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / name))
        return cscore.train_tagger(sentences[:20], task="pos").weights == usual.weights

    return train_in


@pytest.fixture
def ansi_paths(monkeypatch):
    """CRFsuite opens the file that it would on Windows, where fopen reads a path as ANSI."""

    def train(self, path):
        pycrfsuite.Trainer.train(self, os.fsencode(path).decode("cp1252", "replace"))

    monkeypatch.setattr(crf._Trainer, "train", train)


@pytest.mark.parametrize("user", ["José", "आशा"])
def test_a_windows_user_may_have_any_name(train_in, ansi_paths, tmp_path, monkeypatch, user):
    (shared := tmp_path / "ProgramData").mkdir()
    monkeypatch.setenv("PROGRAMDATA", str(shared))
    assert train_in(user)
    assert list(shared.iterdir()) == []


def test_a_file_that_cannot_be_opened_is_not_called_a_full_disk(train_in, ansi_paths):
    with pytest.raises(cscore.InputError, match=r"cannot make a file here\. Set TMPDIR"):
        train_in("José")


def test_a_path_need_not_be_utf8(train_in):
    assert train_in(os.fsdecode(b"Jos\xe9"))
