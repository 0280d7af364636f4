"""Matching predictions to the gold items, and checking that they use the gold labels' names."""

import re
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate, pairwise, zip_longest
from unicodedata import normalize

from cscore.data.labels import UD_TAGS
from cscore.data.records import (
    CONTRADICTION,
    ENTAILMENT,
    LAYER_OF,
    NO_ANSWER,
    Pair,
    Prediction,
    Sentence,
    Verdict,
)
from cscore.data.stored import Record
from cscore.errors import InputError, some
from cscore.text.languages import NEUTRAL, is_known, same_language

_PAIR_TEXTS = ("premise", "hypothesis")
_WHEN_LACKING = (
    "Give one prediction for each, count the others as wrong with --missing wrong, or score only "
    "those that have one with --partial (in Python, `missing` and `partial`)."
)
# A label that is used less often than this may be a stray mistake.
_SYSTEMATIC = 5
_PLACEHOLDER = re.compile(r"(label|lang|class)?_?\d+", re.IGNORECASE)
# Two labels of one tag set mean different things, so neither is a name for the other.
_TAG_SETS = [
    frozenset(labels.casefold().split())
    for labels in (
        " ".join(UD_TAGS),
        "ADJ ADP ADV CONJ DET NOUN NUM PRON PRT VERB X .",
        "PER LOC ORG MISC",
        "PER LOC ORG GROUP TITLE PROD EVENT TIME OTHER",
        "PERSON NORP FAC ORG GPE LOC PRODUCT EVENT WORK_OF_ART LAW LANGUAGE DATE TIME PERCENT "
        "MONEY QUANTITY ORDINAL CARDINAL",
        "lang1 lang2",
        "positive negative neutral",
        f"{ENTAILMENT} {CONTRADICTION} neutral",
    )
]


class Mismatch(InputError):
    """Predictions that are not for the gold items."""


@contextmanager
def naming(predictions: object, gold: object) -> Iterator[None]:
    """Add the names of both files to a Mismatch that the block raises."""
    try:
        yield
    except Mismatch as error:
        raise InputError(f"{predictions} does not match {gold}: {error}") from error


def matched(
    gold: Sequence[Sentence | Pair], predicted: Sequence[Prediction], *, partial: bool = False
) -> dict[int, Prediction]:
    """Map each gold position to its prediction: by id, else by text, else by order. Ids and texts
    must agree, except in word boundaries. With `partial`, a gold item may lack a prediction."""
    if not gold:
        raise InputError("there is no gold data to score. Give at least one labelled item.")
    lacking = len(predicted) < len(gold)
    if len(predicted) > len(gold) or (lacking and not (partial and predicted)):
        ids = {item.id for item in predicted}
        absent = [item.id for item in gold if item.id not in ids] if ids != {None} else []
        raise Mismatch(
            f"{len(gold):,} gold items but {len(predicted):,} predictions"
            + (f"; none has the id {some(absent)}. " if absent else ". ")
            + (_WHEN_LACKING if lacking and predicted else "Give one prediction for each.")
        )
    fields = [name for name in _PAIR_TEXTS if all(getattr(p, name, None) for p in predicted)]
    wanted, found = ([_text_of(item, fields) for item in side] for side in (gold, predicted))
    places = _by_id(gold, predicted)
    known = set(wanted)
    agree = places is not None and all(
        wanted[i] == text or (text not in known and _same_characters(gold[i], prediction))
        for i, text, prediction in zip(places, found, predicted, strict=True)
    )
    if places is None or not (agree or _has_binding_ids(gold, predicted)):
        # One of a pair's two texts may stand in several pairs, which it then cannot tell apart.
        telling = len(known) == len(set(map(_text_of, gold))) and all(found)
        if lacking and not telling:
            raise Mismatch("the predictions have neither ids nor texts to match on. Add one.")
        places = _by_text(gold, predicted, fields) if telling else list(range(len(gold)))
    for place, prediction, text in zip(places, predicted, found, strict=True):
        item = gold[place]
        if isinstance(prediction, Verdict) and prediction.id not in (None, item.id):
            raise Mismatch(
                f"the prediction in the place of pair {item.id} has the id {prediction.id}. "
                "Use the gold file's ids, or none."
            )
        if text != wanted[place] and not _same_characters(item, prediction):
            raise Mismatch(_difference(item, prediction, fields))
    return dict(sorted(zip(places, predicted, strict=True), key=lambda entry: entry[0]))


def aligned(item: Sentence, prediction: Sentence) -> tuple[Sentence, int]:
    """Move a prediction onto the gold tokens, and count those that it had split differently. A
    token takes the labels of the piece that it starts with."""
    if _text_of(item) == _text_of(prediction):
        return replace(prediction, tokens=item.tokens), 0
    gold_spans, spans = _spans(item), _spans(prediction)
    ends = [end for _, end in spans]
    pieces = [min(bisect_right(ends, start), len(ends) - 1) for start, _ in gold_spans]
    result = Sentence(prediction.id, item.tokens, label=prediction.label)
    for task, layer in LAYER_OF.items():
        if labels := prediction.written(layer):
            taken = [labels[piece] for piece in pieces]
            for i in range(1, len(taken)) if layer == "ner" else ():
                if pieces[i] == pieces[i - 1] and taken[i].startswith("B-"):  # one entity goes on
                    taken[i] = "I" + taken[i][1:]
            result = result.with_labels(task, taken)  # type: ignore[arg-type]
    return replace(result, predicted=prediction.predicted), len(set(gold_spans) - set(spans))


def _text_of(item: Record, fields: Sequence[str] = _PAIR_TEXTS) -> str:
    """The tokens, or a pair's `fields`, as one normalized string."""
    if isinstance(item, Sentence):
        return normalize("NFKC", "\0".join(item.tokens)) + "\0"
    texts = (normalize("NFKC", getattr(item, name)).replace("##", " ") for name in fields)
    return "\0".join(" ".join(text.split()) for text in texts)


def _characters(text: str) -> str:
    """The text without spaces. It is decomposed, as a word boundary may precede an accent."""
    return "".join(normalize("NFKD", text).replace("\0", "").split())


def _same_characters(item: Record, prediction: Record) -> bool:
    if not (isinstance(item, Sentence) and isinstance(prediction, Sentence) and prediction.tokens):
        return False
    return _characters(_text_of(item)) == _characters(_text_of(prediction))


def _spans(sentence: Sentence) -> list[tuple[int, int]]:
    return [*pairwise([0, *accumulate(len(_characters(token)) for token in sentence.tokens)])]


def _by_id(gold: Sequence[Record], predicted: Sequence[Record]) -> list[int] | None:
    """Each prediction's gold position, or None unless each has a different gold id."""
    ids = [item.id for item in predicted]
    if ids == [item.id for item in gold]:
        return list(range(len(gold)))
    position = {item.id: i for i, item in enumerate(gold)}
    if len(position) == len(gold) and len(set(ids)) == len(ids) and position.keys() >= set(ids):
        return [position[name] for name in ids]
    return None


def _has_binding_ids(gold: Sequence[Record], predicted: Sequence[Record]) -> bool:
    """Whether the ids are real. A file without ids is numbered, which may match by chance."""

    def numbered(items: Sequence[Record]) -> bool:
        ids = [str(item.id) for item in items]
        rising = all((len(a), a) < (len(b), b) for a, b in pairwise(ids))
        return rising and all(map(str.isdecimal, ids))

    return isinstance(predicted[0], Verdict) or not (numbered(gold) or numbered(predicted))


def _by_text(
    gold: Sequence[Record], predicted: Sequence[Record], fields: Sequence[str]
) -> list[int]:
    """Match by equal words, then by equal characters, and give the rest the positions that are
    left. Repeats of a text are matched in order."""
    places: dict[int, int] = {}
    left = list(range(len(gold)))
    for key in (str, _characters, lambda _: ""):
        free: dict[str, deque[int]] = {}
        for position in left:
            free.setdefault(key(_text_of(gold[position], fields)), deque()).append(position)
        for number, prediction in enumerate(predicted):
            if number not in places and (queue := free.get(key(_text_of(prediction, fields)))):
                places[number] = queue.popleft()
        left = sorted(position for queue in free.values() for position in queue)
    return [places[number] for number in range(len(predicted))]


def _difference(item: Record, prediction: Record, fields: Sequence[str]) -> str:
    if isinstance(item, Sentence) and isinstance(prediction, Sentence):
        pairs = zip_longest(*(_characters(_text_of(side)) for side in (item, prediction)))
        first = next((i for i, (a, b) in enumerate(pairs) if a != b), 0)
        (number, wanted), (_, found) = (_token_at(side, first) for side in (item, prediction))
        return (
            f"sentence {item.id}: token {number} is {wanted} in the gold data but {found} in the "
            "predictions. Keep the gold file's characters; only word boundaries may differ."
        )
    name = next(name for name in fields if _text_of(item, [name]) != _text_of(prediction, [name]))
    return (
        f"pair {item.id}: the {name} is {getattr(item, name)[:60]!r} in the gold data but "
        f"{getattr(prediction, name)[:60]!r} in the predictions. "
        "Give each prediction its own pair's id and texts."
    )


def _token_at(sentence: Sentence, character: int) -> tuple[int, str]:
    index = bisect_right([end for _, end in _spans(sentence)], character)
    return index + 1, repr(sentence.tokens[index][:40]) if sentence.tokens[index:] else "missing"


def refuse_other_names(
    gold: Iterable[str],
    predicted: Iterable[str],
    task: str,
    *,
    trained_on: Set[str] = frozenset(),
    labels: Mapping[str, str] | None = None,
) -> None:
    """Refuse a predicted label that seems to be another name for a gold label, as PERSON is for
    PER. `trained_on` has the training labels. A label that `labels` maps to itself is accepted."""
    counts: Counter[tuple[str, str]] = Counter()
    for (wanted, got), n in Counter(zip(gold, predicted, strict=True)).items():
        if got != NO_ANSWER:
            counts[_name(wanted, task), _name(got, task)] += n
    empty = {"ner": "O", "lid": NEUTRAL}.get(task)
    gold_names, predicted_names = (
        {pair[side] for pair in counts if pair[side] != empty} for side in (0, 1)
    )
    missing = gold_names - predicted_names
    vouched = {
        _name(label, task).casefold() for label, new in (labels or {}).items() if label == new
    }
    foreign = {label for label in predicted_names - gold_names if label.casefold() not in vouched}
    tag_sets = [*_TAG_SETS, {_name(label, task).casefold() for label in trained_on}]
    gold_uses, uses = Counter[str](), Counter[str]()
    for (wanted, got), n in counts.items():
        if empty not in (wanted, got):
            gold_uses[wanted] += n
            uses[got] += n
    mostly_foreign = 2 * sum(uses[label] for label in foreign) > uses.total()
    guesses: dict[str, str] = {}
    for (wanted, got), n in counts.most_common():
        if wanted in missing and got in foreign and not _differ(wanted, got, task, tag_sets):
            nameless = task == "nli" or any(map(_PLACEHOLDER.fullmatch, (wanted, got)))
            in_its_place = n >= _SYSTEMATIC and 2 * n > max(uses[got], gold_uses[wanted])
            often = uses[got] >= min(_SYSTEMATIC, uses.total() / 10)
            if mostly_foreign or in_its_place or (nameless and often) or _alike(wanted, got):
                guesses.setdefault(got, wanted)
    if guesses:
        example = ",".join(f"{got[:40]}={wanted[:40]}" for got, wanted in [*guesses.items()][:20])
        first = next(iter(guesses))[:40]
        raise InputError(
            f"the predictions have {some(guesses, 20)} where the gold data has "
            f"{some(dict.fromkeys(guesses.values()), 20)}. Map each to its gold name, perhaps "
            f"--labels {example} (in Python, `labels`). A label that is simply wrong is mapped "
            f"to itself: {first}={first}."
        )


def _name(label: str, task: str) -> str:
    """An entity's type, and any other label as it is."""
    return label[2:] if task == "ner" and label[1:2] == "-" else label


def _differ(wanted: str, got: str, task: str, tag_sets: Iterable[Set[str]]) -> bool:
    both = {wanted.casefold(), got.casefold()}
    if task == "lid" and all(is_known(code) and not _PLACEHOLDER.fullmatch(code) for code in both):
        return not same_language(wanted, got)
    return len(both) == 2 and any(both <= labels for labels in tag_sets)


def _alike(wanted: str, got: str) -> bool:
    short, long = sorted((wanted.casefold(), got.casefold()), key=len)
    return short == long or (len(short) > 1 and long.startswith(short))
