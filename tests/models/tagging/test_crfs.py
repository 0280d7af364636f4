import numpy as np
import pytest

from cscore.models.encoder.crfs import Crfs
from cscore.models.presets import settings_for


@pytest.mark.parametrize(("task", "label", "weight"), [("pos", "NOUN", 2), ("ner", "O", 1)])
def test_the_crf_of_an_encoder_counts_half_for_entities(sentences, tmp_path, task, label, weight):
    settings, words = settings_for("xlmr_crf", "pos", {"lexical": 2}), [sentences[50].tokens]
    trained = Crfs.train(sentences[:20], task, settings)
    trained.write(tmp_path)
    [probabilities] = trained.lexical.marginals(words, [label])
    for crfs in (trained, Crfs.read(tmp_path, task, settings)):
        [prior] = crfs.prior(words, [label])
        assert np.exp(prior) == pytest.approx(probabilities**weight, abs=1e-4)
