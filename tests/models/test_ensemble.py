from itertools import product

import numpy as np
import pytest

import cscore
from cscore.data.labels import opened_by_inside
from cscore.models.ensemble import Ensemble, bio_paths

LABELS = ["B-LOC", "B-PER", "I-LOC", "I-PER", "O"]


@pytest.mark.parametrize("seed", range(20))
def test_the_path_is_the_best_of_all_valid_sequences(seed):
    scores = np.random.default_rng(seed).normal(size=(seed % 5, len(LABELS)))
    paths = product(range(len(LABELS)), repeat=len(scores))
    valid = [path for path in paths if not opened_by_inside([LABELS[i] for i in path])]
    best = max(valid, key=lambda path: sum(row[i] for row, i in zip(scores, path, strict=True)))
    assert bio_paths([scores], LABELS) == [list(best)]


class FixedVoter:
    def log_probabilities(self, inputs, labels):
        return [np.log([0.9, 0.1]) for _ in inputs]


def test_the_probabilities_are_the_weighted_geometric_mean():
    ensemble = Ensemble(FixedVoter(), weight=3)
    [scores] = ensemble.scores([np.log([0.2, 0.8])], ["a text"], ["A", "B"])
    mean = np.array([0.2 * 0.9**3, 0.8 * 0.1**3]) ** 0.25
    assert ensemble.probabilities(scores) == pytest.approx(mean / mean.sum())


@pytest.mark.parametrize(("task", "weight"), [("pos", 2), ("ner", 1)])
def test_the_crf_of_an_encoder_counts_half_for_entities(
    sentences, tiny_encoder, tmp_path, task, weight
):
    train = [sentence for sentence in sentences[:20] if "".join(sentence.tokens).isascii()]
    settings = {"source": tiny_encoder, "epochs": 1, "lexical": 2}
    model = cscore.train_tagger(train, task=task, model="xlmr_crf", dev=[], settings=settings)
    cscore.save_model(model, tmp_path / "model")
    words = [["kal", "Delhi", "jaana"]]
    [marginals] = cscore.train_tagger(train, task=task).marginals(words, model.labels)
    for tagger in (model, cscore.load_tagger(tmp_path / "model")):
        [vote] = tagger.ensemble.scores([np.zeros_like(marginals)], words, model.labels)
        assert np.exp(vote) == pytest.approx(marginals**weight, abs=1e-4)
