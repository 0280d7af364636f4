from dataclasses import replace
from itertools import product

import pytest

from cscore import InputError, Pair, load_entailment, save_model, train_entailment
from cscore.corpus.splits import Fold
from cscore.entailment.cross_validation import cross_validate
from cscore.entailment.settings import DialogueSettings

E, C = "entailment", "contradiction"


def errands(people, things):
    """Entailments, and contradictions by negation. None has the roles swapped."""
    return [
        Pair(f"{a}{thing}{label}", f"{a} : maine {thing} kharida ## {b} : achha", claim, label)
        for (a, b), thing in product(people, things)
        for claim, label in ((f"{a} ne {thing} kharida", E), (f"{a} ne {thing} nahi kharida", C))
    ]


TRAIN = errands(
    [("ASHA", "DEV"), ("RAVI", "MIRA")], ["phone", "ticket", "doodh", "sofa", "laptop", "paneer"]
)
UNSEEN = errands([("ZOYA", "KABIR")], ["camera"])


def test_it_learns_negation():
    assert [v.label for v in train_entailment(TRAIN).predict(UNSEEN)] == [E, C]


def test_swaps_teach_who_did_it():
    probes = [UNSEEN[0], replace(UNSEEN[0], hypothesis="KABIR ne camera kharida")]
    assert [v.label for v in train_entailment(TRAIN).predict(probes)] == [E, E]
    taught = train_entailment(TRAIN, model="dialogue_speakers", settings={"c": 1})
    assert [v.label for v in taught.predict(probes)] == [E, C]


def test_a_pair_is_judged_alone_without_its_id_or_label(pairs, tmp_path):
    model = train_entailment(pairs[:150])
    save_model(model, tmp_path / "model")
    loaded = load_entailment(tmp_path / "model")
    for pair, verdict in zip(pairs[150:], model.predict(pairs[150:]), strict=True):
        [alone] = loaded.predict([Pair("other", pair.premise, pair.hypothesis)])
        assert (alone.label, alone.probability) == (verdict.label, verdict.probability)
        assert 0.5 <= verdict.probability <= 1


def test_cross_validation_predicts_the_test_pairs_and_never_learns_from_them(pairs):
    settings = DialogueSettings(rename=True, swap=True)
    real, flipped = (
        cross_validate([Fold(pairs[:60], [], test)], settings, seed=1).predictions
        for test in (pairs[60:80], [replace(pair, label=E) for pair in pairs[60:80]])
    )
    assert real == flipped
    assert [verdict.id for verdict in real] == [pair.id for pair in pairs[60:80]]


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [("😂", "?"), ("A :", "A"), ("##", "x"), ("(.) : x", "'"), ("राम : मैं आया", "राम आया")],
)
def test_odd_text_still_gets_a_verdict(premise, hypothesis):
    [verdict] = train_entailment(TRAIN).predict([Pair("1", premise, hypothesis)])
    assert 0.5 <= verdict.probability <= 1


def test_unusable_pairs_are_refused():
    with pytest.raises(InputError, match="some entailment and some contradiction"):
        train_entailment(TRAIN[::2])
    with pytest.raises(InputError, match="too long"):
        train_entailment(TRAIN).predict([Pair("1", "ha " * 20_000, "x")])
