"""Matching anyone's predictions to the gold items."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import TypeVar
from unicodedata import normalize

from cscore.data.records import Pair, Sentence, Verdict
from cscore.errors import InputError, some

Item = Sentence | Pair | Verdict
Prediction = TypeVar("Prediction", Sentence, Verdict)
_PAIR_TEXTS = ("premise", "hypothesis")
_ALL_OR_PARTIAL = (
    "Give one prediction for each, or score only those that have one with --partial "
    "(in Python, `partial`)."
)


class Mismatch(InputError):
    """Predictions that are not for the gold items."""


def matched(
    gold: Sequence[Sentence | Pair], predicted: Sequence[Prediction], *, partial: bool = False
) -> dict[int, Prediction]:
    """The prediction for each gold position, in order: by id, else by text, else by place.
    Ids and texts must not contradict each other. With `partial`, gold items may lack one."""
    if not gold:
        raise InputError("there is no gold data to score.")
    lacking = len(predicted) < len(gold)
    if len(predicted) > len(gold) or (lacking and not (partial and predicted)):
        ids = {item.id for item in predicted}
        absent = [item.id for item in gold if item.id not in ids] if ids != {None} else []
        raise Mismatch(
            f"{len(gold):,} gold items but {len(predicted):,} predictions"
            + (f"; none has the id {some(absent)}. " if absent else ". ")
            + (_ALL_OR_PARTIAL if lacking and predicted else "Give one prediction for each.")
        )
    fields = [name for name in _PAIR_TEXTS if all(getattr(p, name, None) for p in predicted)]
    wanted, found = ([text_of(item, fields) for item in side] for side in (gold, predicted))
    places = _by_id(gold, predicted)
    agree = places is not None and [wanted[i] for i in places] == found
    if places is None or not (agree or _has_binding_ids(gold, predicted)):
        # One of a pair's two texts may stand in several pairs, which it then cannot tell apart.
        telling = len(set(wanted)) == len(set(map(text_of, gold))) and all(found)
        if lacking and not telling:
            raise Mismatch("the predictions have neither ids nor texts to match on. Add one.")
        places = _by_text(wanted, found) if telling else list(range(len(gold)))
    for place, prediction, text in zip(places, predicted, found, strict=True):
        item = gold[place]
        if isinstance(prediction, Verdict) and prediction.id not in (None, item.id):
            raise Mismatch(
                f"the prediction in the place of pair {item.id} has the id {prediction.id}. "
                "Use the gold file's ids, or none."
            )
        if text != wanted[place]:
            raise Mismatch(_difference(item, prediction, fields))
    return dict(sorted(zip(places, predicted, strict=True), key=lambda entry: entry[0]))


def text_of(item: Item, fields: Sequence[str] = _PAIR_TEXTS) -> str:
    """The tokens, or a pair's `fields`, in one Unicode form and with turns parted alike."""
    if isinstance(item, Sentence):
        return normalize("NFKC", "\0".join(item.tokens)) + "\0"
    texts = (normalize("NFKC", getattr(item, name)).replace("##", " ") for name in fields)
    return "\0".join(" ".join(text.split()) for text in texts)


def _by_id(gold: Sequence[Item], predicted: Sequence[Item]) -> list[int] | None:
    """Each prediction's gold position, if each has a gold id of its own."""
    ids = [item.id for item in predicted]
    if ids == [item.id for item in gold]:
        return list(range(len(gold)))
    position = {item.id: i for i, item in enumerate(gold)}
    if len(position) == len(gold) and len(set(ids)) == len(ids) and position.keys() >= set(ids):
        return [position[name] for name in ids]
    return None


def _has_binding_ids(gold: Sequence[Item], predicted: Sequence[Item]) -> bool:
    """A file without ids has its sentences numbered, which may only look like the other's ids."""

    def numbered(items: Sequence[Item]) -> bool:
        ids = [str(item.id) for item in items]
        rising = all((len(a), a) < (len(b), b) for a, b in pairwise(ids))
        return rising and all(map(str.isdecimal, ids))

    return isinstance(predicted[0], Verdict) or not (numbered(gold) or numbered(predicted))


def _by_text(wanted: Sequence[str], found: Sequence[str]) -> list[int]:
    """Repeats of a text are matched in order. Unknown texts get the positions that are left."""
    free: dict[str, deque[int]] = {}
    for position, text in enumerate(wanted):
        free.setdefault(text, deque()).append(position)
    places = [free[text].popleft() if free.get(text) else None for text in found]
    left = iter(sorted(position for own in free.values() for position in own))
    return [next(left) if place is None else place for place in places]


def _difference(item: Item, prediction: Item, fields: Sequence[str]) -> str:
    if isinstance(item, Sentence) and isinstance(prediction, Sentence):
        for number, tokens in enumerate(zip_longest(item.tokens, prediction.tokens), start=1):
            if None in tokens or len({normalize("NFKC", token) for token in tokens}) > 1:
                ours, theirs = ("missing" if t is None else repr(t[:40]) for t in tokens)
                return (
                    f"sentence {item.id}: token {number} is {ours} in the gold data but {theirs} "
                    "in the predictions. Predict on the gold file's own tokens."
                )
    name = next(name for name in fields if text_of(item, [name]) != text_of(prediction, [name]))
    return (
        f"pair {item.id}: the {name} is {getattr(item, name)[:60]!r} in the gold data but "
        f"{getattr(prediction, name)[:60]!r} in the predictions. "
        "Give each prediction its own pair's id and texts."
    )
