"""Going on from a ready model with a user's labels, without forgetting what it knew.

The network stays as it is. A logistic regression, which starts from its output, learns a small
change to its last layer and a larger one for each of the user's words.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from cscore.data.records import Sentence
from cscore.errors import InputError, some
from cscore.models.ready import ReadyTagger, find, hashed
from cscore.models.student.tagger import SENTENCES_TOGETHER

# How far the last layer and a word's own scores may move: the deviations of Gaussian priors.
_LAYER_SPREAD, _WORD_SPREAD = 0.02, 10.0
_NEW_TAG_PRIOR = -4


def corrected(model: ReadyTagger, train: Sequence[Sentence]) -> ReadyTagger:
    labels = [label for sentence in train for label in sentence.labels(model.task)]
    words = [word.lower() for sentence in train for word in sentence.tokens]
    model = _with_words(_with_tags(model, set(labels)), words)
    columns, tags = model.columns(model.task), model.tags[model.task]
    starts = range(0, len(train), SENTENCES_TOGETHER)
    parts = ([s.tokens for s in train[start : start + SENTENCES_TOGETHER]] for start in starts)
    states, logits = map(np.concatenate, zip(*map(model.states_and_logits, parts), strict=True))
    cells = np.ones(len(words)), (np.arange(len(words)), find(model.corrected, words)[0])
    word_table = csr_array(cells, (len(words), len(model.corrected)))
    wanted = np.eye(len(tags))[[*map(tags.index, labels)]]
    counts = np.array([n for s in train for n in s.loss_weights or [1] * len(s.tokens)])[:, None]
    width = states.shape[1]

    def changes(parameters: Any) -> tuple[Any, Any]:
        rows = parameters.reshape(-1, len(tags))
        return _LAYER_SPREAD * rows[:width], _WORD_SPREAD * rows[width:]

    def loss_and_gradient(parameters: Any) -> tuple[float, Any]:
        to_layer, to_words = changes(parameters)
        scores = log_softmax(logits[:, columns] + states @ to_layer + word_table @ to_words, axis=1)
        errors = counts * (np.exp(scores) - wanted)
        gradient = [_LAYER_SPREAD * (states.T @ errors), _WORD_SPREAD * (word_table.T @ errors)]
        loss = parameters @ parameters / 2 - np.sum(counts * wanted * scores)
        return loss, np.concatenate(gradient).ravel() + parameters

    zeros = np.zeros((width + len(model.corrected)) * len(tags))
    best = minimize(loss_and_gradient, zeros, jac=True, method="L-BFGS-B", options={"maxiter": 200})
    weights = dict(model.weights)
    for name, change in zip(("output", "corrections"), changes(best.x), strict=True):
        values = weights[name].copy()
        values[:, columns] += change
        weights[name] = values.astype(np.float16).astype(np.float32)  # as they will be stored
    return replace(model, weights=weights)


def _with_tags(model: ReadyTagger, labels: set[str]) -> ReadyTagger:
    """Entities may have new types. Their columns come last."""
    known = model.tags[model.task]
    if not (new := sorted(labels - set(known))):
        return model
    if model.task != "ner":
        raise InputError(
            f"{model.settings.start} does not have the tags {some(new)}. Use its own, which are "
            f"{', '.join(known)}, or train a new model with --model fast."
        )
    weights = dict(model.weights)
    for name in ("output", "corrections"):
        weights[name] = np.pad(weights[name], [(0, 0), (0, len(new))])
    weights["prior"] = np.pad(weights["prior"], (0, len(new)), constant_values=_NEW_TAG_PRIOR)
    return replace(model, tags=model.tags | {"ner": known + new}, weights=weights)


def _with_words(model: ReadyTagger, words: Sequence[str]) -> ReadyTagger:
    known = np.union1d(model.corrected, hashed(words))
    rows = np.zeros((len(known), len(model.weights["prior"])), np.float32)
    rows[np.searchsorted(known, model.corrected)] = model.weights["corrections"]
    return replace(model, corrected=known, weights=model.weights | {"corrections": rows})
