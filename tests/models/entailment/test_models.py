"""What entailment models do beyond the contract of all models."""

from dataclasses import replace

import pytest

from cscore import InputError, Pair, train_entailment
from cscore.models.entailment.networks import PairNetwork
from cscore.models.entailment.nli_scorer import NliScorer
from cscore.models.entailment.pair import PairSettings
from cscore.text.turns import parse_turns

E, C = "entailment", "contradiction"
QUICK = {"epochs": 2, "learning_rate": 0.005, "early_stopping": False, "precision": "float32"}
VARIANTS = {
    "dialogue": ("dialogue", {}),
    "pair": ("bert", QUICK),
    "windows": ("bert", QUICK | {"long_premise": "window", "max_length": 48}),
    "utterances": ("bert", QUICK | {"architecture": "utterances", "learning_rate": 0.002}),
    "stack": ("best", {"script": "roman", "c": 1}),
}


@pytest.fixture(scope="module", params=VARIANTS)
def model(request, train, tiny_encoder, tiny_nli, tmp_path_factory):
    alias, settings = VARIANTS[request.param]
    source = {"bert": {"source": tiny_encoder}, "best": {"source": tiny_nli}}.get(alias, {})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DVC_ROOT", str(tmp_path_factory.mktemp("cache")))
        return train_entailment(train, model=alias, settings=settings | source)


def test_odd_text_still_gets_a_verdict(model):
    texts = [("😂", "?"), ("A :", "A"), ("##", "x"), ("(.) : x", "'"), ("राम : मैं आया", "राम आया")]
    texts += [("A : [SEP] " + "ha " * 200, "[CLS]")]
    verdicts = model.predict([Pair("1", *pair) for pair in texts])
    assert [0.5 <= verdict.probability <= 1 for verdict in verdicts] == [True] * len(texts)
    assert model.predict([]) == []


def test_the_evidence_holds_the_turn_that_the_hypothesis_is_about(model):
    premise = "A : chalo ## B : theek hai ## A : maine sofa liya ## B : wah ## A : bye"
    [verdict] = model.predict([Pair("1", premise, "A ne sofa liya")])
    assert 3 in verdict.evidence
    assert model.settings.kind == "pair" or verdict.evidence[0] == 3


def test_unusable_pairs_are_refused(model, train):
    with pytest.raises(InputError, match="some entailment and some contradiction"):
        train_entailment(train[::2])
    with pytest.raises(InputError, match="too long"):
        model.predict([Pair("1", "ha " * 20_000, "x")])


def test_swaps_teach_who_did_it(train, unseen):
    probes = [unseen[0], replace(unseen[0], hypothesis="KABIR ne camera kharida")]
    assert [v.label for v in train_entailment(train).predict(probes)] == [E, E]
    taught = train_entailment(train, model="dialogue_speakers", settings={"c": 1})
    assert [v.label for v in taught.predict(probes)] == [E, C]


@pytest.mark.parametrize("handling", ["choose", "window"])
def test_a_long_premise_never_costs_the_hypothesis_a_piece(tiny_encoder, handling):
    settings = PairSettings(source=tiny_encoder, max_length=32, long_premise=handling)
    network = PairNetwork(tiny_encoder, settings, (E, C))
    turns = parse_turns(
        "A : haan ji bolo ## B : theek hai bhai ## A : sofa liya ## B : " + "x " * 50
    )
    sequences, read = network.example(turns, "A ne sofa liya tha kal")
    texts = [network.encoder.tokenizer.decode(s["input_ids"]) for s in sequences]
    assert all(text.endswith("[SEP] a ne sofa liya tha kal [SEP]") for text in texts)
    assert read == ([2] if handling == "choose" else [0, 1, 2, 3])
    assert " ".join(texts).count("x") == (0 if handling == "choose" else 50)
    with pytest.raises(InputError, match="leaves no room"):
        network.example(turns, "ha " * 40)


def test_a_judges_outputs_are_found_by_name_and_computed_once(tiny_nli, tmp_path, monkeypatch):
    from transformers import pipeline

    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    judge = NliScorer(tiny_nli, "cpu", training=True)
    texts = [("a : kal", "a aaya"), ("b : ja", "b gaya tha")]
    rows = pipeline("text-classification", tiny_nli)(
        {"text": "a : kal", "text_pair": "a aaya"}, top_k=3
    )
    stock = {row["label"]: row["score"] for row in rows}
    first = judge.scores(texts)
    assert [2.718281828**x for x in first[0]] == pytest.approx(
        [stock["ENTAILMENT"], stock["CONTRADICTION"]], abs=1e-4
    )
    monkeypatch.setattr(judge, "_computed", None)
    assert judge.scores(texts[::-1]) == first[::-1]
    [cache] = tmp_path.glob("data/cache/nli-*")
    assert b"gaya" not in cache.read_bytes()


def test_a_judge_must_know_entailment(tiny_encoder):
    with pytest.raises(InputError, match="trained on NLI"):
        NliScorer(tiny_encoder, "cpu")
