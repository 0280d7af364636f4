"""Matching anyone's predictions to the gold items."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TypeVar

from cscore.corpus.records import Pair, Sentence, TagTask, Verdict
from cscore.errors import InputError, some

Prediction = TypeVar("Prediction", Sentence, Verdict)


class Mismatch(InputError):
    """Predictions that are not for the gold items."""


def aligned_tags(
    gold: Sequence[Sentence], predicted: Sequence[Sentence], task: TagTask
) -> list[tuple[str, ...]]:
    """The predicted tags of each gold sentence. Its tokens must be the same."""
    matched = _matched(gold, predicted)
    for wanted, got in zip(gold, matched, strict=True):
        if wanted.tokens != got.tokens:
            pairs = enumerate(zip_longest(wanted.tokens, got.tokens), start=1)
            position, tokens = next((i, pair) for i, pair in pairs if pair[0] != pair[1])
            ours, theirs = ("missing" if token is None else repr(token[:40]) for token in tokens)
            raise Mismatch(
                f"sentence {wanted.id}: token {position} is {ours} in the gold data but {theirs} "
                "in the predictions. Predict on the gold file's own tokens."
            )
    return [sentence.labels(task) for sentence in matched]


def aligned_labels(gold: Sequence[Pair], predicted: Sequence[Verdict]) -> list[str]:
    """The predicted label of each gold pair. Predictions that have ids must have the gold ones."""
    if unlabelled := [pair.id for pair in gold if pair.label is None]:
        raise InputError(f"gold pairs {some(unlabelled)} have no label. Add it.")
    matched = _matched(gold, predicted)
    for pair, verdict in zip(gold, matched, strict=True):
        if verdict.id not in (None, pair.id):
            raise Mismatch(
                f"the prediction in the place of pair {pair.id} has the id {verdict.id}. "
                "Use the gold file's ids, or none and its order."
            )
    return [verdict.label for verdict in matched]


def _matched(gold: Sequence[Sentence | Pair], predicted: Sequence[Prediction]) -> list[Prediction]:
    """By id where both sides have the same ones, otherwise by order."""
    if not gold:
        raise InputError("there is no gold data to score.")
    if [item.id for item in gold] == [item.id for item in predicted]:
        return list(predicted)
    by_id = {item.id: item for item in predicted}
    if len(gold) != len(predicted):
        absent = [item.id for item in gold if item.id not in by_id]
        raise Mismatch(
            f"{len(gold):,} gold items but {len(predicted):,} predictions"
            + (f"; none has the id {some(absent)}" if absent else "")
            + ". Give one prediction for each."
        )
    if len(by_id) == len(gold) and by_id.keys() == {item.id for item in gold}:
        reordered = [by_id[item.id] for item in gold]
        # A file without ids is numbered by position, which may only look like the gold ids.
        if _agreeing(gold, reordered) >= _agreeing(gold, predicted):
            return reordered
    return list(predicted)


def _agreeing(gold: Sequence[Sentence | Pair], predicted: Sequence[Prediction]) -> int:
    pairs = zip(gold, predicted, strict=True)
    return sum(getattr(a, "tokens", None) == getattr(b, "tokens", None) for a, b in pairs)
