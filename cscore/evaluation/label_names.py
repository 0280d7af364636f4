"""Telling predictions that use other names for the gold labels from predictions that are wrong."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set

from cscore.data.records import CONTRADICTION, ENTAILMENT, NO_ANSWER
from cscore.errors import InputError, some
from cscore.text.languages import NEUTRAL, is_known, same_language

# Fewer uses of a label than these may be slips.
_SYSTEMATIC = 5
_PLACEHOLDER = re.compile(r"(label|lang|class)?_?\d+", re.IGNORECASE)
# Two labels of one tag set mean different things, so neither is a name for the other.
_TAG_SETS = [
    frozenset(labels.casefold().split())
    for labels in (
        "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X",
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


def refuse_other_names(
    gold: Iterable[str],
    predicted: Iterable[str],
    task: str,
    *,
    taught: Set[str] = frozenset(),
    labels: Mapping[str, str] | None = None,
) -> None:
    """Refuse a label that the gold data lacks if it stands for one that is never predicted.
    `taught` are the training data's labels, and `labels` the user's map, in which one that is
    mapped to itself is meant as it stands."""
    counts: Counter[tuple[str, str]] = Counter()
    for (wanted, got), n in Counter(zip(gold, predicted, strict=True)).items():
        if got != NO_ANSWER:
            counts[_name(wanted, task), _name(got, task)] += n
    empty = {"ner": "O", "lid": NEUTRAL}.get(task)
    ours, theirs = ({pair[side] for pair in counts if pair[side] != empty} for side in (0, 1))
    missing = ours - theirs
    vouched = {
        _name(label, task).casefold() for label, new in (labels or {}).items() if label == new
    }
    foreign = {label for label in theirs - ours if label.casefold() not in vouched}
    tag_sets = [*_TAG_SETS, {_name(label, task).casefold() for label in taught}]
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
