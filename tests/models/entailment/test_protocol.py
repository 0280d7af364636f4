from dataclasses import replace

import pytest
from cscore.evaluation.pairs import calibration

from cscore import Pair, Verdict, score_pairs
from cscore.data.splits import Fold
from cscore.data.stored import write_jsonl
from cscore.experiments import controls
from cscore.experiments import fixed_split as cross_validation
from cscore.experiments.fixed_split import Trial, cross_validate, final_epoch, score_once
from cscore.experiments.workers import Runner
from cscore.models.pair.settings import DialogueSettings, PairSettings
from cscore.results.entailment import entailment_fields

E, C = "entailment", "contradiction"


def test_cross_validation_predicts_the_test_pairs_and_never_learns_from_them(pairs):
    trial = Trial(DialogueSettings(rename=True, swap=True), 1, pairs, Runner())
    real, flipped = (
        cross_validate([Fold(pairs[:60], [], test)], trial).predictions["test"]
        for test in (pairs[60:80], [replace(pair, label=E) for pair in pairs[60:80]])
    )
    assert real == flipped
    assert [verdict.id for verdict in real] == [pair.id for pair in pairs[60:80]]


def test_the_final_epoch_is_the_one_most_often_best():
    assert final_epoch([[0.5, 0.6, 0.5], [0.7, 0.6], [0.1, 0.9, 0.2]]) == 2
    assert final_epoch([[0.5, 0.6], [0.7, 0.6]]) == 1
    assert final_epoch([]) is None


def test_a_fixed_split_trains_to_that_epoch_and_judges_unseen_premises(
    pairs, tiny_encoder, monkeypatch
):
    train, test = [p for i, p in enumerate(pairs) if i % 4], pairs[::4]
    epochs, taught, fit = [], [], cross_validation.fit_entailment

    def spy(train, dev, *settings, **options):
        taught.append({pair.premise for pair in [*train, *dev]})
        return fit(train, dev, *settings, **options)

    monkeypatch.setattr(cross_validation, "fit_entailment", spy)
    monkeypatch.setattr(cross_validation, "final_epoch", lambda _: 2)
    short = [[replace(p, hypothesis=p.hypothesis[:20]) for p in part] for part in (train, test)]
    watch = Runner(on_epoch=lambda name, _: epochs.append(name))
    trial = Trial(PairSettings(source=tiny_encoder, epochs=3), 1, pairs, watch)
    done = score_once(Fold(short[0], [], short[1]), 1, trial)
    assert epochs == ["fold1"] * 3 + ["final"] * 2
    unseen = [pair.id for pair in test if pair.premise not in taught[0]]
    assert [verdict.id for verdict in done.predictions["unseen_premises"]] == unseen != []


def test_the_leak_answers_the_rarer_label_without_reading():
    train = [Pair("1", "p", "a", E), Pair("2", "p", "b", E), Pair("3", "p", "c", C)]
    test = [Pair("4", "p", "a"), Pair("5", "new", "a")]
    assert [verdict.label for verdict in controls.leak(train, test)] == [C, E]


def test_a_model_that_always_says_contradiction_passes_swaps_and_fails_originals(train, tmp_path):
    write_jsonl(tmp_path / "test.jsonl", [Verdict(pair.id, C, 0.9) for pair in train])
    write_jsonl(tmp_path / "swapped.jsonl", [Verdict(f"{p.id}-swapped", C) for p in train[::2]])
    leak = [Verdict(pair.id, pair.label) for pair in train]
    folds = [Fold([], [], train[:3]), Fold([], [], train[3:])]
    fields, _ = entailment_fields(folds, tmp_path, {"leak": leak}, "mine", {}, 100)
    found = fields["entailment"]
    assert [part["accuracy"] for part in found["role_swap"].values()] == [1, 0]
    assert found["by_fold"] == pytest.approx([1 / 3, 11 / 21])
    assert found["sd"] == pytest.approx((11 / 21 - 1 / 3) / 2**0.5)
    assert fields["versus"]["leak"]["overall"]["accuracy"] == -0.5


def test_errors_are_broken_down_by_the_shape_of_the_pair():
    long = " ## ".join(f"{name} : {'ha ' * 10}" for name in "ABCAB")
    gold = [Pair("1", long, "x nahi", C), Pair("2", long, "x", E), Pair("3", "A : x", "x", E)]
    scores = score_pairs(gold, [Verdict("1", E), Verdict("2", E), Verdict("3", E)])
    for key, name in [("length", "50 to 99"), ("turns", "5 to 7"), ("speakers", "3 or more")]:
        assert scores[f"by_{key}"][name]["accuracy"] == 0.5
    assert {name: part["accuracy"] for name, part in scores["by_negation"].items()} == {
        "without": 1,
        "with": 0,
    }


def test_calibration_error_is_the_distance_between_stated_and_measured():
    gold = [Pair(str(n), "p", "h", E) for n in range(4)]
    said = [
        Verdict("0", E, 0.95),
        Verdict("1", C, 0.95),
        Verdict("2", E, 0.55),
        Verdict("3", C, 0.55),
    ]
    assert calibration(gold, said)["error"] == pytest.approx((0.45 + 0.05) / 2)
