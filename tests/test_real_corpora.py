"""Runs wherever there is a mirror of the public corpora."""

import os

import pytest

from cscore import score_pairs, score_tags
from cscore.corpus.download import Downloads
from cscore.corpus.duplicates import without_duplicates
from cscore.corpus.prepared import prepare
from cscore.entailment.cross_validation import cross_validate
from cscore.entailment.settings import DialogueSettings
from cscore.switching.switch_points import count_switches
from cscore.tagging.benchmark import benchmark
from cscore.tagging.settings import CrfSettings


@pytest.fixture(scope="module")
def corpus(root, tmp_path_factory):
    mirror = root / (os.environ.get("CSCORE_MIRROR") or "../shared/corpora")
    if not mirror.is_dir():
        pytest.skip("no mirror of the corpora; set CSCORE_MIRROR")
    downloads = Downloads(tmp_path_factory.mktemp("downloads"), mirror)
    return lambda name: prepare(name, downloads)


def test_the_pos_tweets_have_their_known_counts(corpus):
    tweets = corpus("enhi_tw_pos")
    switches = {"en>hi": 1509, "hi>en": 1301}
    assert tweets.sizes() == {"sentences": 1489, "tokens": 33010, "switches": switches}
    adjacent = count_switches((s.lang for s in tweets.items), "adjacent")
    assert adjacent == {"en>hi": 991, "hi>en": 798}


def test_the_ner_tweets_lose_only_their_blank_tokens_and_overlap_the_pool(corpus):
    tweets, pool = corpus("enhi_tw_ner"), corpus("enhi_phinc")
    assert (tweets.sizes()["sentences"], tweets.sizes()["tokens"]) == (3085 - 12, 68506 - 13)
    assert len(pool.items) == 13738
    assert 1000 < len(tweets.items) - len(without_duplicates(tweets.items, of=pool.items)) < 1200


def test_the_crf_reaches_its_floor(corpus):
    folds = corpus("enhi_tw_pos").folds()
    predictions = benchmark(folds, "pos", CrfSettings(), seed=13).predictions
    gold = [sentence for fold in folds for sentence in fold.test]
    assert score_tags(gold, predictions, task="pos")["overall"]["accuracy"] >= 0.893


def test_dialogue_reaches_its_floor_on_unseen_premises(corpus):
    csnli = corpus("csnli")
    assert csnli.sizes() == {"pairs": 1792, "premises": 398}
    folds = csnli.folds()
    for fold in folds:
        assert {p.premise for p in fold.test}.isdisjoint(p.premise for p in fold.train + fold.dev)
    predictions = cross_validate(folds, DialogueSettings(), seed=13).predictions
    gold = [pair for fold in folds for pair in fold.test]
    assert score_pairs(gold, predictions)["overall"]["accuracy"] >= 0.61
