"""A tool is trained again when its data or its code has changed, and only then."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from cscore.catalogue import resources
from cscore.models.entailment.rewriting import hinglish_identifier


def afresh(tool):
    tool.cache_clear()
    return tool()


def test_an_identifier_follows_its_training_data(public_data, monkeypatch, sentences):
    assert afresh(hinglish_identifier).tag([["nahi"]]) == [["hi"]]
    renamed = [replace(s, lang=tuple(x.replace("hi", "ur") for x in s.lang)) for s in sentences]
    monkeypatch.setattr(resources, "sentences", lambda _: renamed[:150])
    assert afresh(hinglish_identifier).tag([["nahi"]]) == [["ur"]]


@pytest.fixture
def library(root, tmp_path):
    """Run Python on a copy of the library, after adding a line to one of its files."""
    shutil.copytree(root / "cscore", tmp_path / "cscore")

    def run(program, file="cli/app.py", line="# changed"):
        with (tmp_path / "cscore" / file).open("a") as module:
            print(line, file=module)
        command = [sys.executable, "-c", program]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    return run


def test_an_identifier_follows_its_features_and_no_unrelated_code(library, tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    program = """
from cscore import Sentence
from cscore.catalogue import resources
from cscore.models.entailment.rewriting import hinglish_identifier
train = [Sentence("1", ("haan",), ("hi",)), Sentence("2", ("yes",), ("en",))]
resources.sentences = lambda _: train
print(hinglish_identifier().tag([["haan"], ["yes"]]))
"""
    assert library(program) == library(program) == "[['hi'], ['en']]"
    assert len(list(tmp_path.glob("data/cache/*"))) == 1
    features = "def sentence_features(words): return [['new=' + word] for word in words]"
    assert library(program, "models/crf.py", features) == "[['hi'], ['en']]"


def test_a_judgement_follows_the_code_that_encodes_its_texts(
    library, tiny_nli, tmp_path, monkeypatch
):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    program = f"""
from cscore.models.entailment.nli_scorer import NliScorer
judge, texts = NliScorer({tiny_nli!r}, "cpu", training=True), [("kal aaya", "nahi aaya")]
print(judge.scores(texts) == judge._computed(texts))
"""
    shorter = "_all = PairEncoder.encoded\nPairEncoder.encoded = lambda s, p, h: _all(s, p[:3], h)"
    assert [library(program), library(program, "models/neural/pairs.py", shorter)] == [
        "True",
        "True",
    ]


def test_word_states_follow_the_code_that_reads_them(library, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    program = f"""
import torch
from cscore.models.neural.states import StateReader
reader = StateReader({tiny_encoder!r}, None, [1], torch.device("cpu"), "float32", keep=True)
print(reader([["kal"]])[0].any())
"""
    zeros = "_real = StateReader._hidden\nStateReader._hidden = lambda s, rows: 0 * _real(s, rows)"
    assert library(program) == "True"
    assert library(program, "models/neural/states.py", zeros) == "False"


def test_lower_layers_states_follow_the_code_that_runs_or_loads_them(
    library, tiny_encoder, tmp_path, monkeypatch
):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    program = f"""
from transformers import BertConfig, BertModel
from cscore.models.neural.top_layers import TopLayers
model = BertModel(BertConfig.from_pretrained({tiny_encoder!r}, num_hidden_layers=2))
TopLayers(model, 0, 1, {tiny_encoder!r}, None)([{{"input_ids": [2, 7, 3]}}], first_only=False)
"""
    library(program)
    library(program, "models/neural/top_layers.py", "CHANGED = True")
    library(program, "models/neural/encoders.py", "CHANGED = True")
    assert len(list(tmp_path.glob("data/cache/layers-*"))) == 3


def test_a_teachers_labels_follow_the_code_that_trains_and_asks_it(library):
    program = """
from cscore.models import teaching
from cscore.models.kind import Training
from cscore.models.presets import settings_for
from cscore.tasks.table import TASKS
print(teaching._teacher_key(settings_for("crf", "pos"), Training(TASKS["pos"], [])))
"""
    first = library(program)
    assert library(program, "cli/app.py", "CHANGED = True") == first
    asked = library(program, "models/teaching.py", "CHANGED = True")
    trained = library(program, "models/training.py", "CHANGED = True")
    assert len({first, asked, trained}) == 3
