import shutil
from dataclasses import replace

import pytest

from cscore import InputError, InputWarning, Sentence, annotate
from cscore.data.splits import Fold
from cscore.experiments import folds
from cscore.experiments.self_training import Recipe
from cscore.experiments.trial import Design, labelled_and_pool, self_training_trial
from cscore.models.crf import CrfSettings
from cscore.models.presets import settings_for
from cscore.tasks.tagging import POS

CRF = CrfSettings(iterations=10)
# A small part of the sample may have no Devanagari.
pytestmark = pytest.mark.filterwarnings("ignore:The model has learnt next to nothing")


class Killed(Exception):
    pass


@pytest.fixture
def fold(sentences):
    return Fold(sentences[:80], sentences[80:110], sentences[110:130])


@pytest.fixture
def pool(sentences):
    return [Sentence(s.id, s.tokens) for s in sentences[130:230]]


@pytest.fixture
def fits(monkeypatch):
    """Each training's kind and size. Once its `limit` is reached, the next one is killed."""

    class Fits(list):
        limit = None

    def fit(training, settings):
        if len(done) == done.limit:
            raise Killed
        done.append((settings.kind, len(training.train)))
        return real(training, settings)

    done, real = Fits(), folds.fit
    monkeypatch.setattr(folds, "fit", fit)
    return done


def trial(fold, pool, journal=None, design=None, **recipe):
    recipe = Recipe(**{"sentences": 4} | recipe)
    annotator = recipe.annotator and settings_for(
        recipe.annotator, "pos", recipe.annotator_settings
    )
    experiment = folds.Experiment(POS, CRF, 1, annotator=annotator, journal=journal)
    return self_training_trial([fold], pool, experiment, recipe, design or Design(), "skip-neutral")


def test_test_labels_choose_nothing_and_test_text_never_reaches_the_pool(fold, pool):
    pool += fold.dev + fold.test
    real = trial(fold, pool)
    blind = [s.with_labels("pos", ["?"] * len(s.tokens)) for s in fold.test]
    blinded = trial(replace(fold, test=blind), pool)
    assert (real.predictions, real.details["folds"]) == (
        blinded.predictions,
        blinded.details["folds"],
    )
    assert (real.details["folds"][0]["pool"], real.details["folds"][0]["pool_duplicates"]) == (
        100,
        50,
    )
    assert (
        real.predictions["test"]
        == real.predictions[f"biased-{real.details['folds'][0]['biased']['kept']}"]
    )
    assert annotate(real.model, fold.test) == real.predictions["test"]


def test_a_killed_trial_repeats_no_finished_round(fold, pool, fits, tmp_path):
    def run():
        fits.clear()
        return trial(fold, pool, folds.open_journal(tmp_path / "journal", CRF))

    unbroken, all_fits = run(), list(fits)
    shutil.rmtree(tmp_path / "journal")
    fits.limit = 3  # round 0, and the annotator and the model of round 1
    with pytest.raises(Killed):
        run()
    fits.limit = None
    resumed = run()
    assert fits == all_fits[3:]
    assert (resumed.predictions, resumed.details["folds"]) == (
        unbroken.predictions,
        unbroken.details["folds"],
    )
    assert annotate(resumed.model, fold.test) == resumed.predictions["test"]


@pytest.mark.filterwarnings("ignore::cscore.errors.InputWarning")
def test_one_encoder_teaches_a_crf_in_every_round_and_arm(
    fold, pool, fits, tiny_encoder, public_data
):
    teacher = {"annotator": tiny_encoder, "annotator_settings": {"epochs": 1}}
    done = trial(fold, pool, **teacher, annotator_data="all", retrain_annotator=False)
    assert [fit for fit in fits if fit[0] == "encoder"] == [("encoder", 80)]
    assert done.model.settings == CRF
    assert done.predictions["plain-2"] == done.predictions["random-2"]
    assert done.predictions["annotator"] != done.predictions["none"]
    assert [*done.details["folds"][0]["biased"]["answers"]] == ["in_float32"]
    fits.clear()
    again = trial(fold, pool, **teacher, annotator_data="all", retrain_annotator=False)
    assert ({kind for kind, _ in fits}, again.predictions) == ({"crf"}, done.predictions)


def test_growth_ends_at_the_model_of_round_0(fold, pool):
    done = trial(fold, pool, design=Design(labelled=40, growth=[0.5, 0.25]), rounds=1)
    points = done.details["folds"][0]["growth"]
    assert [point["sentences"] for point in points] == [10, 20, 40]
    assert points[0]["switches"]["en>hi"] < points[2]["switches"]["en>hi"]
    assert done.predictions["growth-2"] == done.predictions["none"] != done.predictions["growth-0"]


@pytest.mark.parametrize("part", ["hidden", "held_out"])
def test_a_pool_from_the_corpus_loses_its_labels(fold, part):
    marked = [s.with_labels("lid", ["gold"] * len(s.tokens)) for s in fold.test]
    fold = replace(fold, test=marked)
    labelled, pool, _ = labelled_and_pool(fold, [], Design(labelled=30, pool_part=part), 1)
    hidden = [s for s in fold.train if s not in labelled]
    assert len(labelled) == 30
    assert [s.id for s in pool] == [
        s.id for s in (hidden if part == "hidden" else fold.dev + marked)
    ]
    assert {(s.pos, s.ner, "gold" in s.lang) for s in pool} == {(None, None, False)}


def test_an_empty_pool_is_refused(fold):
    with pytest.raises(InputError, match="only near duplicates"):
        trial(fold, fold.test)
    with pytest.raises(InputError, match="set labelled below 80"):
        trial(fold, [], design=Design(labelled=80, pool_part="hidden"))


def test_a_pool_that_falls_short_says_why(fold, pool):
    with pytest.warns(InputWarning, match="ran out of en>hi sentences"):
        trial(fold, pool, rounds=1, sentences=500, direction="en>hi")
    english = [Sentence("1", ("only", "english"), ("en", "en"))]
    with pytest.warns(InputWarning, match="has no en>hi switch"):
        done = trial(fold, english, rounds=1, direction="en>hi")
    assert done.predictions["test"] == done.predictions["none"]
