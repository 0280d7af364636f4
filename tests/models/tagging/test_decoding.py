from itertools import product

import numpy as np
import pytest

from cscore.data.labels import opened_by_inside
from cscore.models.encoder.decoding import bio_paths

LABELS = ["B-LOC", "B-PER", "I-LOC", "I-PER", "O"]


@pytest.mark.parametrize("seed", range(20))
def test_the_path_is_the_best_of_all_valid_sequences(seed):
    scores = np.random.default_rng(seed).normal(size=(seed % 5, len(LABELS)))
    paths = product(range(len(LABELS)), repeat=len(scores))
    valid = [path for path in paths if not opened_by_inside([LABELS[i] for i in path])]
    best = max(valid, key=lambda path: sum(row[i] for row, i in zip(scores, path, strict=True)))
    assert bio_paths([scores], LABELS) == [list(best)]
