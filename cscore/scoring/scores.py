"""Scoring and comparing anyone's predictions."""

from collections.abc import Iterable, Sequence
from typing import Any

from cscore.corpus.labels import MAYBE_DUMMY, SURELY_DUMMY_PAIRS, SURELY_DUMMY_TAGS, dummy_label
from cscore.corpus.records import Pair, Sentence, TagTask, Verdict
from cscore.corpus.schemes import from_iob1, is_iob1
from cscore.errors import InputError, some, warn
from cscore.scoring.alignment import aligned_labels, aligned_tags
from cscore.scoring.counts import Tally
from cscore.scoring.intervals import RESAMPLES, Scores, summarize
from cscore.scoring.pairs import tally_pairs
from cscore.scoring.places import Places, places_of, vocabulary
from cscore.scoring.tallies import TagTally
from cscore.settings import DEFAULT_SEED
from cscore.switching.switch_points import DEFAULT_RULE, SwitchRule


def score_tags(
    gold: Sequence[Sentence],
    predicted: Sequence[Sentence],
    *,
    task: TagTask,
    train: Sequence[Sentence] | None = None,
    rule: SwitchRule = DEFAULT_RULE,
    seed: int = DEFAULT_SEED,
) -> Scores:
    """Scores overall, at switches and in every breakdown. `train` tells which words are unseen."""
    places = _checked_places(gold, task, train, rule)
    return all_scores(tally_tags(gold, predicted, task, places), seed=seed)


def compare_tags(
    gold: Sequence[Sentence],
    a: Sequence[Sentence],
    b: Sequence[Sentence],
    *,
    task: TagTask,
    train: Sequence[Sentence] | None = None,
    rule: SwitchRule = DEFAULT_RULE,
    seed: int = DEFAULT_SEED,
) -> Scores:
    """The scores of `b` minus those of `a`, with intervals from a paired bootstrap."""
    places = _checked_places(gold, task, train, rule)
    before, after = (tally_tags(gold, predicted, task, places) for predicted in (a, b))
    scores = summarize(after.full(), minus=before.full(), seed=seed)
    return scores | {"confusion": _change(before.confusion(), after.confusion())}


def score_pairs(
    gold: Sequence[Pair], predicted: Sequence[Verdict], *, seed: int = DEFAULT_SEED
) -> Scores:
    """Accuracy and macro-F1, with intervals that resample premises."""
    return summarize(_pair_tally(gold, predicted), seed=seed)


def compare_pairs(
    gold: Sequence[Pair], a: Sequence[Verdict], b: Sequence[Verdict], *, seed: int = DEFAULT_SEED
) -> Scores:
    """The scores of `b` minus those of `a`, with intervals from a paired bootstrap."""
    return summarize(_pair_tally(gold, b), minus=_pair_tally(gold, a), seed=seed)


def tally_tags(
    gold: Sequence[Sentence], predicted: Sequence[Sentence], task: TagTask, places: Places
) -> TagTally:
    """Only where the gold data is IOB1 may a prediction open an entity with I- and be strict."""
    truth, tags = [s.labels(task) for s in gold], aligned_tags(gold, predicted, task)
    if task == "ner" and is_iob1(gold):
        truth, tags = [*map(from_iob1, truth)], [*map(from_iob1, tags)]
    return TagTally(truth, tags, places, entities=task == "ner")


def all_scores(tally: TagTally, *, resamples: int = RESAMPLES, seed: int = DEFAULT_SEED) -> Scores:
    return summarize(tally.full(), resamples=resamples, seed=seed) | {
        "confusion": tally.confusion()
    }


def _pair_tally(gold: Sequence[Pair], predicted: Sequence[Verdict]) -> Tally:
    labels = aligned_labels(gold, predicted)
    _refuse_dummies([str(pair.label) for pair in gold], SURELY_DUMMY_PAIRS)
    return tally_pairs(gold, labels, breakdowns=True)


def _checked_places(
    gold: Sequence[Sentence], task: TagTask, train: Sequence[Sentence] | None, rule: SwitchRule
) -> Places:
    if not any(sentence.tokens for sentence in gold):
        raise InputError("there is no gold data to score.")
    labels = [label for sentence in gold for label in sentence.labels(task)]
    _refuse_dummies(labels, SURELY_DUMMY_TAGS)
    if unidentified := sum(sentence.lang is None for sentence in gold):
        warn(
            f"{unidentified:,} of {len(gold):,} gold sentences have no language ids, so their "
            "switch points are not scored. Add a lang column, or predict one with --lid."
        )
    if train and all(getattr(s, "lang" if task == "lid" else task) for s in train):
        taught = {label for sentence in train for label in sentence.labels(task)}
        if untaught := set(labels) - taught:
            warn(f"Gold labels that training lacks count as errors: {some(sorted(untaught))}.")
    known = None if train is None else [vocabulary(train)] * len(gold)
    return places_of(gold, rule, vocabularies=known)


def _refuse_dummies(labels: Sequence[str], surely: int) -> None:
    if label := dummy_label(labels, MAYBE_DUMMY):
        problem = f"every gold label is {label!r}, as in a test file whose real labels are hidden"
        if len(labels) >= surely:
            raise InputError(f"{problem}. Score on a file with real labels, such as dev.")
        warn(f"{problem}. If it is one, these scores mean nothing.")


def _change(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """Nested counts, after minus before."""
    keys: Iterable[str] = sorted(before.keys() | after.keys())
    if any(isinstance(value, dict) for value in after.values()):
        return {key: _change(before[key], after[key]) for key in after}
    return {key: after.get(key, 0) - before.get(key, 0) for key in keys}
