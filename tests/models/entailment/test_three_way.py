"""Data with `neutral` beside entailment and contradiction."""

from dataclasses import replace

import pytest

import cscore
from cscore.data.splits import Fold
from cscore.experiments.controls import control_verdicts
from cscore.models.entailment.regression import DialogueSettings

pytestmark = pytest.mark.usefixtures("public_data")
PAIR = {"epochs": 30, "learning_rate": 0.002, "precision": "float32", "batch_size": 12}


def three_way(pairs):
    unrelated = [replace(p, id=f"{p.id}n", hypothesis="zzz qqq", label="neutral") for p in pairs]
    return [*pairs, *unrelated[::2]]


@pytest.mark.parametrize(
    ("kind", "source", "settings"),
    [
        ("dialogue", None, {"c": 1}),
        ("stack", "tiny_nli", {"script": "roman", "c": 1}),
        ("pair", "tiny_nli", PAIR | {"features": 1}),
        ("pair", "tiny_encoder", PAIR),
        ("pair", "tiny_encoder", PAIR | {"architecture": "utterances"}),
    ],
)
def test_every_kind_learns_and_keeps_neutral(request, train, tmp_path, kind, source, settings):
    settings = settings | ({"source": request.getfixturevalue(source)} if source else {})
    model = cscore.train_entailment(three_way(train), model=kind, dev=[], settings=settings)
    cscore.save_model(model, tmp_path / "model")
    verdicts = cscore.load_entailment(tmp_path / "model").predict(three_way(train))
    assert [v.label == "neutral" for v in verdicts] == [False] * 24 + [True] * 12


def test_a_checkpoints_neutral_output_is_no_answer_for_two_way_data(tiny_nli, train):
    model = cscore.train_entailment(train, model=tiny_nli, dev=[], settings={"epochs": 1})
    model.network.model.classifier.bias.data[1] = 100
    assert "neutral" not in {verdict.label for verdict in model.predict(train)}


def test_three_way_predictions_are_scored_and_controlled(train, unseen):
    gold = three_way(unseen)
    found = control_verdicts([Fold(three_way(train), [], gold)], DialogueSettings(c=1), 1)
    assert cscore.score_pairs(gold, found["dialogue"])["overall"]["accuracy"] == 1
    assert cscore.score_pairs(gold, found["leak"])["overall"]["f1"] == pytest.approx(0.5 / 3)
