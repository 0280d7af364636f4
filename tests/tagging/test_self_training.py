from dataclasses import dataclass, replace

import pytest

from cscore import InputError, InputWarning, Sentence
from cscore.corpus.prepared import Corpus, CorpusInfo
from cscore.corpus.splits import Fold
from cscore.tagging import identify, self_training_trial
from cscore.tagging.folds import Plan
from cscore.tagging.self_training import Round, SelfTraining, kept_round
from cscore.tagging.settings import CrfSettings, Recipe


@dataclass
class Fake:
    """Right on English and wrong on Hindi. It remembers what it learnt from."""

    data: list
    task = "pos"

    def tag(self, sentences):
        return [["RIGHT" if w.startswith("en") else "GUESS" for w in words] for words in sentences]


def made(prefix, languages, count, labelled=True):
    lang = tuple(languages.split())
    pos = ("RIGHT",) * len(lang) if labelled else None
    return [Sentence(f"{prefix}{i}", lang, lang, pos) for i in range(count)]


def ids(sentences):
    return {sentence.id for sentence in sentences}


@pytest.fixture
def fitted():
    return []


@pytest.fixture
def training(fitted):
    def fit(data):
        fitted.append(data)
        return Fake(data)

    labelled = made("lean", "en hi", 6) + made("back", "hi en", 6) + made("even", "en hi en", 6)
    pool = made("pool", "en hi", 7, False) + made("off", "hi en", 30, False)
    recipe = Recipe(rounds=3, sentences=4)
    return SelfTraining(
        fit, labelled, made("dev", "en hi en", 2), pool, "pos", recipe, "adjacent", 1
    )


def test_the_annotator_and_its_batch_lean_in_the_weak_direction(training, fitted):
    rounds = [step for step, _ in training.run(Fake([]), training.biased())]
    assert [(r.direction, r.seeds, r.added) for r in rounds[1:]] == [
        ("en>hi", 6, 4),
        ("en>hi", 6, 3),
        ("en>hi", 6, 0),
    ]
    annotator, model, next_annotator, next_model = fitted
    assert ids(annotator) == ids(made("lean", "en", 6))
    added = [s for s in model if s not in training.labelled]
    assert [s.pos for s in added] == [("RIGHT", "GUESS")] * 4
    assert next_annotator == annotator + added
    assert ids(next_model) == ids(training.labelled) | ids(made("pool", "en", 7))


def test_the_control_has_the_same_sizes_and_no_bias(training, fitted):
    like = [Round(0), Round(0, "en>hi", 6, 4), Round(0, "en>hi", 6, 3), Round(0, "en>hi", 6, 0)]
    rounds = [step for step, _ in training.run(Fake([]), training.at_random(like))]
    assert [(r.seeds, r.added) for r in rounds] == [(r.seeds, r.added) for r in like]
    assert any(not name.startswith("lean") for name in ids(fitted[0]))
    assert any(name.startswith("off") for name in ids(fitted[-1]))


def test_dev_without_switches_is_explained(training):
    training = replace(training, dev=made("dev", "en en", 2))
    with pytest.raises(InputError, match="no switch point"):
        list(training.run(Fake([]), training.biased()))


@pytest.mark.parametrize(
    ("dev", "kept"), [([5, 4, 9], 0), ([5, 6, 5], 1), ([5, 5, 7], 2), ([5], 0)]
)
def test_the_last_round_before_dev_falls_is_kept(dev, kept):
    assert kept_round([Round(score) for score in dev]) == kept


def test_test_labels_choose_nothing_and_test_text_never_reaches_the_pool(sentences):
    train, dev, test, rest = (
        sentences[:80],
        sentences[80:110],
        sentences[110:130],
        sentences[130:190],
    )
    pool = [Sentence(s.id, s.tokens) for s in dev + test + rest]

    def trial(test):
        settings, recipe = CrfSettings(iterations=10), Recipe(rounds=1, sentences=500)
        with pytest.warns(InputWarning, match="added fewer than 500"):
            return self_training_trial.self_training_trial(
                [Fold(train, dev, test)],
                pool,
                Plan("pos", settings, 1),
                recipe,
                rule="skip-neutral",
            )

    real = trial(test)
    blinded = trial([s.with_labels("pos", ["?"] * len(s.tokens)) for s in test])
    assert (real.predictions, real.folds) == (blinded.predictions, blinded.folds)
    assert (real.folds[0]["pool"], real.folds[0]["pool_duplicates"]) == (60, 50)
    assert real.predictions["test"] == real.predictions[f"biased-{real.folds[0]['biased']['kept']}"]


def test_language_ids_never_come_from_a_model_that_saw_the_sentence(sentences):
    target = Sentence("t", ("zzyx",) * 6)
    teaching = sentences[:30] + [target.with_labels("lid", ["leak"] * 6)] * 10
    info = CorpusInfo(name="t", task="lid", credit="", licence="", sample=True, language_ids="gold")
    teacher = Corpus(info, teaching, [Fold(list(range(1, len(teaching))), [], [0])])
    [identified], record = identify.identify([target], teacher)
    assert "leak" not in identified.lang
    assert record["cleared"] > 0
