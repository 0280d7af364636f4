"""Training the top layers of an NLI checkpoint, or a new head."""

from dataclasses import replace

import pytest
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from cscore import InputError, Pair, load_entailment, save_model, train_entailment
from cscore.files import read_yaml
from cscore.models.entailment.extra_data import adapted_source
from cscore.models.entailment.networks import PairNetwork
from cscore.models.kind import Callbacks, Training
from cscore.models.neural.pairs import PairEncoder
from cscore.models.neural.top_layers import TopLayers, trimmed_positions
from cscore.models.presets import settings_for
from cscore.models.training import fit
from cscore.tasks.entailment import NLI
from pipeline.profile import READY_PROFILES

pytestmark = pytest.mark.usefixtures("public_data")
E, C, N = "entailment", "contradiction", "neutral"
RELATIVE = {"relative_attention": True, "position_buckets": 32, "share_att_key": True}
FAMILIES = {
    "bert": {},
    "xlm-roberta": {"pad_token_id": 0},
    "deberta-v2": RELATIVE | {"pos_att_type": ["p2c", "c2p"], "pooler_hidden_size": 16},
}
QUICK = {"script": "roman", "epochs": 1, "learning_rate": 0.005, "precision": "float32"}


@pytest.fixture(scope="module")
def checkpoint(tiny_encoder, tmp_path_factory):
    def checkpoint(family, **changes):
        folder, tokenizer = (
            tmp_path_factory.mktemp(family),
            AutoTokenizer.from_pretrained(tiny_encoder),
        )
        sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
        sizes |= {"num_hidden_layers": 3, "vocab_size": len(tokenizer), "initializer_range": 0.3}
        labels = {"id2label": dict(enumerate([C, N, E]))}
        config = AutoConfig.for_model(family, **sizes | labels | FAMILIES.get(family, {}) | changes)
        torch.manual_seed(0)
        AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return str(folder)

    return checkpoint


@pytest.fixture(scope="module")
def deberta(checkpoint):
    return checkpoint("deberta-v2")


def opened(source):
    model = AutoModelForSequenceClassification.from_pretrained(source)
    return model, PairEncoder(AutoTokenizer.from_pretrained(source), model.config, 128)


def tuned(train, source, preset="tuned", **changes):
    settings = QUICK | {"source": source} | changes
    return train_entailment(train, model=preset, dev=[], settings=settings)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("count", "words"), [(1, 2), (2, 8), (1, 30)])
def test_two_parts_give_the_logits_and_gradients_of_the_whole(checkpoint, family, count, words):
    (whole, encoder), (model, _) = opened(source := checkpoint(family)), opened(source)
    sequences = [*encoder.encoded("ha " * words, "kal"), *encoder.encoded("a", "b")]
    top = TopLayers(model, encoder.padding, count, source, None)
    top(sequences[1:], first_only=True)  # one sequence is kept from a narrower batch
    ours = top(sequences, first_only=True).logits
    theirs = whole(**(inputs := encoder.batch(sequences, whole.device))).logits
    (ours.sum() + theirs.sum()).backward()
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=0)
    for own, other in zip(model.parameters(), whole.parameters(), strict=True):
        if own.requires_grad:
            torch.testing.assert_close(own.grad, other.grad, atol=1e-3, rtol=1e-3)
    assert torch.equal(model(**inputs).logits, theirs)


def test_trimmed_positions_change_no_logit_and_leave_the_model_as_it_was(deberta):
    model, encoder = opened(deberta)
    short, long = (encoder.batch(encoder.encoded("ha " * n, "kal"), model.device) for n in (2, 40))
    wanted = [model(**inputs).logits for inputs in (long, short, long)]
    with trimmed_positions(model):
        found = [model(**inputs).logits for inputs in (long, short)]
    torch.testing.assert_close([*found, model(**long).logits], wanted)


def test_only_the_top_layer_and_the_head_change(deberta, train):
    before = opened(deberta)[0].state_dict()
    after = tuned(train, deberta).network.model.state_dict()
    changed = [name for name in before if not torch.equal(before[name], after[name])]
    places = {name.split(".")[3 if "layer." in name else 0] for name in changed}
    assert places == {"2", "pooler", "classifier"}


def test_folds_techniques_and_the_stack_share_one_pass_of_the_lower_layers(
    deberta, train, cached_outputs
):
    tuned(train, deberta)
    first = cached_outputs("layers")
    tuned(train[4:], deberta, features=1, learning_rate=0.001)
    train_entailment(train, model="best", settings={"source": deberta, "script": "roman"})
    assert len(first) == len(train)
    assert cached_outputs("layers") == first


@pytest.mark.parametrize(
    "changes", [{}, {"features": 1}, {"turns": None, "architecture": "utterances"}], ids=str
)
def test_a_saved_model_runs_whole_to_the_same_verdicts_and_keeps_nothing(
    deberta, train, unseen, tmp_path, changes, cached_outputs
):
    save_model(model := tuned(train, deberta, **changes), tmp_path / "model")
    before = cached_outputs("layers")
    stored = load_entailment(tmp_path / "model").predict(unseen)
    assert cached_outputs("layers") == before
    for ours, theirs in zip(stored, model.predict(unseen), strict=True):
        assert ours == replace(theirs, probability=pytest.approx(theirs.probability, abs=1e-4))


def test_a_stopped_training_resumes_to_the_same_model(deberta, train, unseen, tmp_path):
    settings = settings_for("tuned", "nli", QUICK | {"source": deberta, "epochs": 3})

    def stop(epoch):
        if epoch.number == 2:
            raise KeyboardInterrupt

    def verdicts(*callbacks):
        return fit(Training(NLI, train, callbacks=Callbacks(*callbacks)), settings).predict(unseen)

    with pytest.raises(KeyboardInterrupt):
        verdicts(tmp_path / "state.pt", stop)
    epochs = []
    assert verdicts(tmp_path / "state.pt", epochs.append) == verdicts()
    assert [epoch.resumed for epoch in epochs] == [True, False, False]


@pytest.mark.parametrize(
    ("changes", "read"),
    [
        ({}, 'b : " b ne sofa liya " [SEP] b ne sofa liya'),
        ({"turns": 2}, 'a : " sofa? " b : " b ne sofa liya " [SEP] b ne sofa liya'),
        ({"hide": "speakers"}, "maine sofa liya [SEP] b ne sofa liya"),
    ],
)
def test_it_reads_the_closest_turns_restated(deberta, train, changes, read):
    pair = Pair("1", "A : hi ## A : sofa? ## B : maine sofa liya ## A : wah", "B ne sofa liya")
    model = tuned(train[:2], deberta, **changes)
    [([sequence], turns)] = model._read_as_tested([pair])
    assert model.network.encoder.tokenizer.decode(sequence["input_ids"]) == f"[CLS] {read} [SEP]"
    assert turns == [2, 1][: changes.get("turns", 1)]


def test_the_conversation_features_add_what_the_network_lacks(deberta, train, unseen):
    model = tuned(train, deberta, features=100, learning_rate=1e-9)
    assert [verdict.label for verdict in model.predict(unseen)] == [E, C]


def test_a_new_head_learns_faster_and_a_kept_one_does_not(tiny_encoder, tiny_nli):
    def speeds(source):
        network = PairNetwork(source, settings_for(source, "nli"), (E, C))
        return {n.split(".")[0]: network.speed(n) for n, _ in network.trained().named_parameters()}

    assert speeds(tiny_encoder) == {"body": 1, "classifier": 20}
    assert speeds(tiny_nli) == {"body": 1, "classifier": 1}


def test_a_bert_whose_tokenizer_gives_no_segments_gets_them(tiny_encoder, train, tmp_path):
    opened(tiny_encoder)[0].base_model.save_pretrained(source := tmp_path / "source")
    names = ["input_ids", "attention_mask"]
    AutoTokenizer.from_pretrained(tiny_encoder, model_input_names=names).save_pretrained(source)
    assert "token_type_ids" not in opened(source)[1].encoded("ab", "c")[0]
    save_model(tuned(train[:2], str(source)), tmp_path / "model")
    [sequence] = load_entailment(tmp_path / "model").network.encoder.encoded("ab", "c")
    assert sequence["token_type_ids"] == [0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize("family", ["bert", "deberta-v2"])
def test_adaptation_changes_the_body_and_keeps_the_nli_head(checkpoint, family):
    settings = {"source": checkpoint(family), "adapt_sentences": 40, "adapt_epochs": 2}
    folder, _ = adapted_source(settings_for("tuned_adapted", "nli", settings), [], 1, "cpu")
    before, after = (opened(own)[0].state_dict() for own in (settings["source"], folder))
    kept = {name for name in before if torch.equal(before[name], after[name])}
    assert kept >= {name for name in before if "pooler" in name or "classifier" in name}
    assert not [name for name in kept if name.endswith("intermediate.dense.weight")]


def test_a_model_that_cannot_be_split_is_refused(checkpoint, train):
    with pytest.raises(InputError, match="Set top_layers to null"):
        tuned(train, checkpoint("deberta-v2", conv_kernel_size=3))


TECHNIQUES = [run["model"] for run in read_yaml(READY_PROFILES)["techniques"]["entail"].values()]


@pytest.mark.parametrize("name", TECHNIQUES[1:])
def test_each_technique_changes_what_the_base_predicts(name, deberta, train):
    preset = settings_for(name, "nli")
    small = {"adapt_sentences": 40, "script": preset.script, "epochs": preset.epochs}
    ours = probabilities(tuned(train[::3], deberta, name, **small))
    assert ours != pytest.approx(probabilities(tuned(train[::3], deberta, script="devanagari")))


def probabilities(model):
    premise = "A : main kal ghar gaya tha ## B : meeting nahi hai"
    pairs = [Pair("1", premise, "A ghar gaya tha"), Pair("2", premise, "meeting nahi hai")]
    return [verdict.probability for verdict in model.predict(pairs)]
