"""The best sequence of entity tags in which every `I-` continues an entity."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
# Large, but finite, so that a tag set with no B- for some type still gets a path.
_FORBIDDEN = -1e4


def bio_paths(sentences: Sequence[Scores], labels: Sequence[str]) -> list[list[int]]:
    """Viterbi over each sentence's log-probabilities, of shape (words, labels)."""

    def costs_after(before: str) -> list[float]:
        return [_FORBIDDEN * (tag[0] == "I" and tag[2:] != before[2:]) for tag in labels]

    opening, moves = np.array(costs_after("O")), np.array([costs_after(tag) for tag in labels])
    paths: list[list[int]] = []
    for scores in sentences:
        if not len(scores):
            paths.append([])
            continue
        best, came_from = opening + scores[0], []
        for row in scores[1:]:
            options = best[:, None] + moves
            came_from.append(options.argmax(axis=0))
            best = options.max(axis=0) + row
        path = [int(best.argmax())]
        for previous in reversed(came_from):
            path.append(int(previous[path[-1]]))
        paths.append(path[::-1])
    return paths
