"""What every tagger does beyond the contract of all models."""

from statistics import mean

import pytest
import torch
from transformers import pipeline

from cscore import InputError, InputWarning, Sentence, save_model, train_tagger
from cscore.models.encoder.network import new_network
from cscore.models.neural.windows import windows_of
from cscore.models.presets import settings_for

VARIANTS = {
    "plain": {},
    "language input": {"language": "input"},
    "language output": {"language": "output"},
    "characters": {"front_end": "characters", "imitation_epochs": 2, "epochs": 3}
    | {"language": "input"},
    "with a CRF": {"lexical": 1, "constrained": True},
}
TINY = {"epochs": 8, "learning_rate": 0.005, "precision": "float32"}


@pytest.fixture(scope="module", params=["crf", *VARIANTS])
def train(request, tiny_encoder, small_character_cnn):
    def trained(data, **options):
        if request.param == "crf":
            return train_tagger(data, **options)
        settings = TINY | VARIANTS[request.param] | ({"epochs": 2} if len(data) < 50 else {})
        return train_tagger(data, model=tiny_encoder, settings=settings, **options)

    return trained


@pytest.fixture(scope="module")
def tagger(train, sentences):
    return train(ascii_only(sentences[:280]), task="pos")


@pytest.fixture(scope="module")
def words(sentences):
    return [[t for t in s.tokens if t.isascii()] for s in sentences[280:]]


def ascii_only(sentences):
    return [s for s in sentences if "".join(s.tokens).isascii()]


def test_every_word_gets_a_tag(tagger, sentences):
    odd = [["kal", "\u200d", "party"], ["yaar", "listen"] * 300, ["x" * 5000], []]
    tags = tagger.tag(odd)
    assert [len(row) for row in tags] == [3, 600, 1, 0]
    assert {tag for row in tags for tag in row} <= {tag for s in sentences for tag in s.pos}
    assert tagger.tag([]) == []


def test_confidence_is_a_probability_and_higher_where_the_tag_is_right(tagger, sentences):
    held = ascii_only(sentences[280:])
    words = [sentence.tokens for sentence in held]
    tags = tagger.tag(words)
    sure = {True: [], False: []}
    for sentence, own, chances in zip(held, tags, tagger.confidence(words, tags), strict=True):
        for wanted, tag, chance in zip(sentence.pos, own, chances, strict=True):
            sure[wanted == tag].append(chance)
    assert 0 < mean(sure[False]) < mean(sure[True]) <= 1


def test_confidence_is_given_for_any_tag_and_sums_to_one(tagger, sentences):
    tags = sorted({tag for sentence in sentences for tag in sentence.pos} | {"no such tag"})
    found = tagger.confidence([["kal"]] * len(tags), [[tag] for tag in tags])
    assert sum(probability for [probability] in found) == pytest.approx(1, abs=1e-4)
    assert found[tags.index("no such tag")] == [0]


def test_language_ids_must_fit_the_words(tagger):
    with pytest.raises(InputError, match="one language id for each word"):
        tagger.tag([["kal", "party"]], [["hi"]])


def test_unsplit_text_is_refused(tagger):
    with pytest.raises(InputError, match="list of words"):
        tagger.tag(["kal party hai"])


def test_one_seed_gives_one_model(train, sentences, words):
    data = ascii_only(sentences)[:20]
    first, second = (train(data, task="pos", dev=[], seed=5) for _ in range(2))
    assert first.tag(words) == second.tag(words)


def test_a_label_only_in_dev_is_named(train):
    seen = Sentence("1", ("ghar", "ja"), ("hi", "hi"), ("NOUN", "VERB"))
    unseen = Sentence("2", ("arre",), ("hi",), ("INTJ",))
    with pytest.warns(InputWarning, match="count as errors: 'INTJ'"):
        assert train([seen], task="pos", dev=[unseen]).tag([["arre"]]) != [["INTJ"]]


def test_a_tokenizer_that_loses_vowel_signs_is_named(tiny_encoder):
    data = [Sentence("1", ("कुल", "कल"), pos=("ADJ", "ADV"))]
    with pytest.warns(InputWarning, match="cannot tell कुल from कल"):
        train_tagger(data, task="pos", model=tiny_encoder, settings={"epochs": 1})


def test_tagging_in_bfloat16_is_opt_in_and_stays_close(tiny_encoder):
    def logits(**settings):
        chosen, cpu = settings_for(tiny_encoder, "pos", settings), torch.device("cpu")
        network = new_network(chosen, ["A", "B"], [], [], seed=1, device=cpu).eval()
        return network.logits(windows_of([["kal", "party"]], network.splitter), None)

    half, whole = logits(tagging_precision="bfloat16"), logits(precision="bfloat16")
    assert (whole == logits(precision="float32")).all()
    assert 0 < abs(half - whole).max() < 0.02


def test_all_faulty_settings_are_reported_together(sentences):
    with pytest.raises(
        InputError, match=r"(?s)c1: .*greater.*iteration: .*did you mean iterations"
    ):
        train_tagger(sentences, task="pos", settings={"c1": -1, "iteration": 3})


def test_a_column_of_words_is_not_taken_for_labels(sentences):
    with pytest.raises(InputError, match="order of the columns"):
        train_tagger([s.with_labels("pos", s.tokens) for s in sentences], task="pos")


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_parameter_gets_a_gradient(variant, tiny_encoder):
    settings, words = settings_for(tiny_encoder, "pos", VARIANTS[variant]), ["kal", "party"]
    cpu = torch.device("cpu")
    network = new_network(settings, ["A", "B"], ["en", "hi"], words, seed=1, device=cpu)
    outputs = network(windows_of([words], network.splitter), [[2, 1]])
    sum(output.square().sum() for output in outputs if output is not None).backward()
    idle = [name for name, p in network.named_parameters() if p.grad is None or not p.grad.any()]
    # A character model keeps only the padding row of the vocabulary.
    placeholder = ["model.bert.embeddings.word_embeddings.weight"] * (variant == "characters")
    assert [name for name in idle if not name.endswith("key.bias")] == placeholder


def test_language_input_uses_given_ids_and_predicts_the_others(tiny_encoder):
    """The word `main` has the tag of its language, and is Hindi more often."""
    data = [Sentence("1", ("main",), ("hi",), ("PRON",))] * 40
    data += [Sentence("2", ("main",), ("en",), ("ADJ",))] * 20
    settings = TINY | VARIANTS["language input"]
    tagger = train_tagger(data, task="pos", model=tiny_encoder, dev=[], settings=settings)
    assert tagger.tag([["main"]] * 3, [["en"], ["hi"], None]) == [["ADJ"], ["PRON"], ["PRON"]]


def test_a_language_mode_needs_language_ids_and_another_task(sentences, tiny_encoder):
    options = {"model": tiny_encoder, "settings": {"language": "output"}}
    with pytest.raises(InputError, match="1 training sentences have none"):
        train_tagger([Sentence("1", ("a", "b"), pos=("X", "Y"))], task="pos", **options)
    with pytest.raises(InputError, match="Set language: none"):
        train_tagger(sentences, task="lid", **options)


def test_a_plain_encoder_loads_in_the_transformers_pipeline(sentences, tiny_encoder, tmp_path):
    tagger = train_tagger(ascii_only(sentences), task="pos", model=tiny_encoder, settings=TINY)
    save_model(tagger, tmp_path / "model")
    words = ["kal", "ki", "date", "fix", "hai", "!"]
    pieces = pipeline("token-classification", str(tmp_path / "model"))(" ".join(words))
    [ours] = tagger.tag([words])
    assert [piece["entity"] for piece in pieces if not piece["word"].startswith("##")] == ours
    assert len(set(ours)) > 1
    assert "transformers.pipeline" in (tmp_path / "model/README.md").read_text()
