from dataclasses import dataclass, field, replace

import pytest

from cscore import InputError, Sentence
from cscore.experiments.self_training import Recipe, SelfTraining, chosen_direction, kept_round
from cscore.tasks.tagging import POS


def made(prefix, languages, count, labelled=True):
    lang = tuple(languages.split())
    pos = ("RIGHT",) * len(lang) if labelled else None
    return [Sentence(f"{prefix}{i}", lang, lang, pos) for i in range(count)]


def ids(sentences):
    return {sentence.id for sentence in sentences}


def guessed(sentences):
    """Right on English and wrong on Hindi."""
    tags = (["RIGHT" if word == "en" else "GUESS" for word in s.tokens] for s in sentences)
    return [s.with_labels("pos", row) for s, row in zip(sentences, tags, strict=True)]


DEV = made("dev", "en hi en", 2)


@dataclass
class Models:
    models: list = field(default_factory=list)
    annotators: list = field(default_factory=list)

    def predict_dev(self, train):
        self.models.append(train)
        return guessed(DEV)

    def annotate(self, train, batch):
        if batch != DEV:
            self.annotators.append(train)
        sure = [{"pos": [0.9 if word == "en" else 0.4 for word in s.tokens]} for s in batch]
        return [replace(s, confidence=row) for s, row in zip(guessed(batch), sure, strict=True)]


@pytest.fixture
def training():
    labelled = made("lean", "en hi", 6) + made("back", "hi en", 6) + made("even", "en hi en", 6)
    pool = made("pool", "en hi", 7, False) + made("off", "hi en", 30, False)
    return SelfTraining(labelled, DEV, pool, POS, Recipe(rounds=3, sentences=4), "adjacent", 1)


def ran(training, choose=None):
    models = Models()
    return [step for step, _ in training.run(models, choose or training.biased())], models


def test_the_first_annotator_leans_and_the_next_learns_from_all_the_labels(training):
    rounds, models = ran(training)
    sizes = [(r.direction, r.labelled, len(r.lengths)) for r in rounds[1:]]
    assert sizes == [("en>hi", 6, 4), ("en>hi", 18, 3), ("en>hi", 18, 0)]
    assert rounds[0].dev_by_direction == {"en>hi": 0, "hi>en": 1}
    (annotator, next_annotator), (start, model, next_model) = models.annotators, models.models
    assert (start, ids(annotator)) == (training.labelled, ids(made("lean", "en", 6)))
    added = [s for s in model if s not in training.labelled]
    assert [s.pos for s in added] == [("RIGHT", "GUESS")] * 4
    assert next_annotator == training.labelled + added
    assert ids(next_model) == ids(training.labelled) | ids(made("pool", "en", 7))


def test_a_fixed_annotator_learns_from_all_labels_and_gets_the_densest_sentences(training):
    recipe = Recipe(sentences=2, annotator_data="all", retrain_annotator=False, selection="density")
    dense = made("two", "en hi en hi", 2, False) + made("three", "hi en hi en hi en hi", 1, False)
    _, models = ran(replace(training, recipe=recipe, pool=training.pool + dense))
    assert models.annotators == [training.labelled] * 2
    assert [s.id[:3] for s in models.models[-1][-4:]] == ["thr", "two", "two", "poo"]


def test_novelty_takes_the_commonest_new_words_once_each_across_rounds(training):
    def said(text, languages):
        return Sentence(text, tuple(text.split()), tuple(languages.split()))

    pool = [
        said("new english hi", "en en hi"),  # its Hindi word is in the labelled data
        said("so very very nice kal", "en en en en hi"),
        said("so Kal", "en hi"),
        said("so yaar", "en hi"),
        said("kal parso narso", "hi hi hi"),  # no switch
    ]
    recipe = Recipe(rounds=5, sentences=1, selection="novelty")
    _, models = ran(replace(training, recipe=recipe, pool=pool))
    taken = [s.id for s in models.models[-1][len(training.labelled) :]]
    assert taken == ["so Kal", "so yaar", "new english hi", "so very very nice kal"]
    _, at_once = ran(replace(training, recipe=Recipe(rounds=1, selection="novelty"), pool=pool))
    assert at_once.models[-1] == models.models[-1]


@pytest.mark.parametrize(("all_labelled", "size"), [(False, 6), (True, 18)])
def test_the_controls_add_as_many_sentences_without_bias(training, all_labelled, size):
    like, _ = ran(training)
    rounds, models = ran(training, training.blind(like, all_labelled=all_labelled))
    assert [(r.labelled, len(r.lengths)) for r in rounds[1:]] == [(size, 4), (18, 3), (18, 0)]
    assert any(not name.startswith("lean") for name in ids(models.annotators[0]))
    assert any(name.startswith("off") for name in ids(models.models[-1]))


def test_the_controls_add_as_many_words(training):
    long = made("long", "hi hi hi hi hi en", 200, False)
    training = replace(training, pool=training.pool + long)
    like, _ = ran(training)
    rounds, _ = ran(training, training.blind(like, all_labelled=True))
    assert [r.lengths for r in rounds] == [[], [2] * 4, [2] * 3, []]


@pytest.mark.parametrize(("least", "weights", "right"), [(0, None, 2 / 3), (0.5, (1, 0), 1)])
def test_an_unsure_tag_is_not_learnt_nor_counted_in_the_precision(training, least, weights, right):
    recipe = Recipe(rounds=1, sentences=1, confidence=least)
    rounds, models = ran(replace(training, recipe=recipe))
    assert (models.models[-1][-1].loss_weights, rounds[1].precision) == (weights, right)


@pytest.mark.parametrize(
    ("method", "direction"),
    [("worst", "en>hi"), ("rarer", "hi>en"), ("penalty", "hi>en"), ("en>es", "en>es")],
)
def test_each_way_to_choose_the_direction(method, direction):
    # Hindi is always wrong, so switching to it costs nothing. English fails only at a switch.
    dev = made("a", "hi en en hi hi", 2) + made("stray", "en es", 1)
    tags = [
        ["GUESS", "RIGHT", "RIGHT", "GUESS", "GUESS"],
        ["GUESS"] * 2 + ["RIGHT"] + ["GUESS"] * 2,
    ]
    pool = made("p", "en hi", 3) + made("q", "hi en", 2)
    tagged = [
        s.with_labels("pos", t) for s, t in zip(dev, [*tags, ["RIGHT", "GUESS"]], strict=True)
    ]
    assert chosen_direction(method, POS.counts(dev, tagged), pool, "adjacent") == direction


@pytest.mark.parametrize(
    ("languages", "method", "message"),
    [("en en", "worst", "no switch point"), ("en hi", "es>en", "no es>en switch. It has 'en>hi'")],
)
def test_a_direction_that_dev_lacks_is_explained(languages, method, message):
    dev = made("dev", languages, 2)
    with pytest.raises(InputError, match=message):
        chosen_direction(method, POS.counts(dev, guessed(dev)), [], "adjacent")


@pytest.mark.parametrize(
    ("dev", "kept"), [([5, 4, 9], 0), ([5, 6, 5], 1), ([5, 5, 7], 2), ([5], 0)]
)
def test_the_last_round_before_dev_falls_is_kept(dev, kept):
    assert kept_round(dev) == kept
