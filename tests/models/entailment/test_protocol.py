from collections import Counter
from dataclasses import replace

import pytest

from cscore import Pair, Verdict, score_pairs
from cscore.data.splits import Fold
from cscore.experiments import controls, cross_validation, folds
from cscore.experiments.cross_validation import cross_validate, final_epoch, score_once
from cscore.experiments.folds import Experiment
from cscore.models.entailment.pair import PairSettings
from cscore.models.entailment.regression import DialogueSettings
from cscore.results.report import calibration, collapse, entailment_fields
from cscore.tasks.entailment import NLI, everyday_pairs

E, C = "entailment", "contradiction"


def test_cross_validation_predicts_the_test_pairs_and_never_learns_from_them(pairs):
    plan = Experiment(NLI, DialogueSettings(rename=True, swap=True), 1)
    real, flipped = (
        cross_validate([Fold(pairs[:60], [], test)], plan).predictions["test"]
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
    epochs, taught, fit = [], [], folds.fit

    def spy(training, settings):
        taught.append({pair.premise for pair in [*training.train, *training.dev]})
        return fit(training, settings)

    monkeypatch.setattr(folds, "fit", spy)
    monkeypatch.setattr(cross_validation, "final_epoch", lambda _: 2)
    short = [[replace(p, hypothesis=p.hypothesis[:20]) for p in part] for part in (train, test)]
    settings = PairSettings(source=tiny_encoder, epochs=3)
    plan = Experiment(NLI, settings, 1, folds=1, on_epoch=lambda name, _: epochs.append(name))
    done = score_once(Fold(short[0], [], short[1]), plan)
    assert epochs == ["fold1"] * 3 + ["final"] * 2
    unseen = [pair.id for pair in test if pair.premise not in taught[0]]
    assert [verdict.id for verdict in done.predictions["unseen_premises"]] == unseen != []


def test_the_leak_answers_the_rarer_label_without_reading():
    train = [Pair("1", "p", "a", E), Pair("2", "p", "b", E), Pair("3", "p", "c", C)]
    test = [Pair("4", "p", "a"), Pair("5", "new", "a")]
    assert [verdict.label for verdict in controls.leak(train, test)] == [C, E]


def test_a_model_that_always_says_contradiction_passes_swaps_and_fails_originals(train):
    sets = {"test": [Verdict(pair.id, C, 0.9) for pair in train]}
    sets["swapped"] = [Verdict(f"{pair.id}-swapped", C) for pair in train[::2]]
    found = entailment_fields([Fold([], [], train[:3]), Fold([], [], train[3:])], sets.get, 100)
    assert [part["accuracy"] for part in found["role_swap"].values()] == [1, 0]
    assert found["by_fold"] == pytest.approx([1 / 3, 11 / 21])
    assert found["sd"] == pytest.approx((11 / 21 - 1 / 3) / 2**0.5)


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


@pytest.mark.parametrize(
    ("gold", "folds", "reason"),
    [
        ("ec" * 20, ["e" * 39 + "c"], "entailment to 39 of the 40 dev pairs of fold 1"),
        ("ec" * 20, ["e" * 37 + "ccc"], None),
        ("ec" * 20, ["ec" * 20, "c" * 40], "contradiction to 40 of the 40 dev pairs of fold 2"),
        ("ec" * 5, ["e" * 10], None),
        ("ec" * 5, ["e" * 10] * 2, "entailment to 20 of the 20 dev pairs of all folds"),
        ("e" * 39 + "c", ["e" * 39 + "c"], None),
        ("ec", [], None),
    ],
)
def test_a_run_fails_when_its_dev_answers_collapse(gold, folds, reason):
    label = {"e": E, "c": C}
    pairs = [Pair(str(i), "p", "h", label[x]) for i, x in enumerate(gold)]
    dev = [
        Verdict(f"fold{n}/{i}", label[x])
        for n, answers in enumerate(folds, start=1)
        for i, x in enumerate(answers)
    ]
    assert collapse(pairs, dev) == (reason and f"it answers {reason}")


def test_the_everyday_suite_is_balanced_and_shares_nothing_with_the_sample(pairs):
    suite = everyday_pairs()
    counts = Counter((*pair.extra.values(), pair.label) for pair in suite)
    assert len({(pair.premise, pair.hypothesis) for pair in suite}) == 150
    assert {(script, n) for (_, script, _), n in counts.items()} == {
        ("roman", 10),
        ("devanagari", 5),
    }
    assert not {pair.hypothesis for pair in suite} & {pair.hypothesis for pair in pairs}


def test_the_everyday_score_is_the_mean_of_the_folds_models(train):
    first = [Verdict(p.id, p.label if p.extra["kind"] == "time" else E) for p in everyday_pairs()]
    second = [Verdict(p.id, p.label) for p in everyday_pairs()]
    sets = {"test": [Verdict(pair.id, C, 0.9) for pair in train], "everyday": first + second}
    found = entailment_fields([Fold([], [], train)], sets.get, 100)["everyday"]
    assert [found[name]["accuracy"] for name in ("overall", "time", "number", "roman")] == (
        pytest.approx([0.8, 1, 0.75, 0.8])
    )
