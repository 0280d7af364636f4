"""Scoring and comparing anyone's predictions."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from cscore.data.duplicates import has_duplicate
from cscore.data.labels import MAYBE_DUMMY, SURELY_DUMMY_PAIRS, SURELY_DUMMY_TAGS, dummy_label
from cscore.data.predictions import Labels, Prediction, renaming
from cscore.data.records import LAYER_OF, Pair, Sentence, TagTask, Verdict
from cscore.data.schemes import from_iob1, is_iob1
from cscore.errors import InputError, some, warn
from cscore.evaluation.alignment import aligned_labels, aligned_tags, matched, text_of
from cscore.evaluation.counts import Figures
from cscore.evaluation.intervals import RESAMPLES, Scores, summarize
from cscore.evaluation.label_names import refuse_other_names
from cscore.evaluation.pairs import tally_pairs
from cscore.evaluation.slices import Slices, slices_for, vocabulary
from cscore.evaluation.tags import TagCounts
from cscore.settings import DEFAULT_SEED
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule


def score_tags(
    gold: Sequence[Sentence],
    predicted: Sequence[Sentence],
    *,
    task: TagTask,
    train: Sequence[Sentence] | None = None,
    rule: SwitchRule = DEFAULT_RULE,
    seed: int = DEFAULT_SEED,
    labels: Labels = None,
    partial: bool = False,
    groups: Sequence[Hashable] | None = None,
) -> Scores:
    """Scores overall, at switches and in every breakdown.

    `train` tells which words and sentences the model has seen, and `labels` renames predicted
    labels. With `partial`, only the sentences that have a prediction are scored. `groups` gives
    each gold sentence's conversation, to resample those.
    """
    (tally,), items = _tag_tallies(gold, [predicted], task, train, rule, labels, partial, groups)
    return all_scores(tally, seed=seed) | items


def compare_tags(
    gold: Sequence[Sentence],
    a: Sequence[Sentence],
    b: Sequence[Sentence],
    *,
    task: TagTask,
    train: Sequence[Sentence] | None = None,
    rule: SwitchRule = DEFAULT_RULE,
    seed: int = DEFAULT_SEED,
    labels: Labels = None,
    partial: bool = False,
    groups: Sequence[Hashable] | None = None,
) -> Scores:
    """The scores of `b` minus those of `a`, with intervals from a paired bootstrap."""
    (before, after), items = _tag_tallies(gold, [a, b], task, train, rule, labels, partial, groups)
    scores = summarize(after.full(), minus=before.full(), seed=seed)
    return scores | {"confusion": _change(before.confusion(), after.confusion())} | items


def score_pairs(
    gold: Sequence[Pair],
    predicted: Sequence[Verdict],
    *,
    train: Sequence[Pair] | None = None,
    seed: int = DEFAULT_SEED,
    labels: Labels = None,
    partial: bool = False,
) -> Scores:
    """Accuracy and macro-F1, with intervals that resample premises."""
    (tally,), items = _pair_tallies(gold, [predicted], train, labels, partial)
    return summarize(tally, seed=seed) | items


def compare_pairs(
    gold: Sequence[Pair],
    a: Sequence[Verdict],
    b: Sequence[Verdict],
    *,
    train: Sequence[Pair] | None = None,
    seed: int = DEFAULT_SEED,
    labels: Labels = None,
    partial: bool = False,
) -> Scores:
    """The scores of `b` minus those of `a`, with intervals from a paired bootstrap."""
    (before, after), items = _pair_tallies(gold, [a, b], train, labels, partial)
    return summarize(after, minus=before, seed=seed) | items


def refuse_copies(predicted: Sequence[Sentence], task: TagTask) -> None:
    """Refuse labels that a model is known to have copied from its input."""
    layer = LAYER_OF[task]
    for sentence in predicted:
        if sentence.predicted is not None and layer not in sentence.predicted:
            raise InputError(
                f"the {layer} labels of sentence {sentence.id} were copied from the model's "
                f"input, not predicted; it predicted {some(sentence.predicted) or 'nothing'}. "
                f"Tag with a model trained with --task {task}."
            )


def tally_tags(
    gold: Sequence[Sentence], predicted: Sequence[Sentence], task: TagTask, places: Slices
) -> TagCounts:
    """Only where the gold data is IOB1 may a prediction open an entity with I- and be strict."""
    truth, tags = [s.labels(task) for s in gold], aligned_tags(gold, predicted, task)
    if task == "ner" and is_iob1(gold):
        truth, tags = [*map(from_iob1, truth)], [*map(from_iob1, tags)]
    return TagCounts(truth, tags, places, entities=task == "ner")


def all_scores(tally: TagCounts, *, resamples: int = RESAMPLES, seed: int = DEFAULT_SEED) -> Scores:
    return summarize(tally.full(), resamples=resamples, seed=seed) | {
        "confusion": tally.confusion()
    }


def _pair_tallies(
    gold: Sequence[Pair],
    runs: Sequence[Sequence[Verdict]],
    train: Sequence[Pair] | None,
    labels: Labels,
    partial: bool,
) -> tuple[list[Figures], Scores]:
    """Each run's tally, and the counts of items."""
    kept, runs = _common(gold, runs, partial)
    tested, rename = [gold[i] for i in kept], renaming(labels)
    answers = [[*map(rename, aligned_labels(tested, run))] for run in runs]
    truth = [str(pair.label) for pair in tested]
    _refuse_dummies(truth, SURELY_DUMMY_PAIRS)
    for own in answers:
        refuse_other_names(truth, own, "nli", labels=labels)
    items = {"gold": len(gold), "scored": len(tested)}
    if train is not None:
        seen = set(map(text_of, train))
        items["in_train"] = sum(text_of(pair) in seen for pair in tested)
    return [tally_pairs(tested, own, breakdowns=True) for own in answers], {"items": items}


def _tag_tallies(
    gold: Sequence[Sentence],
    runs: Sequence[Sequence[Sentence]],
    task: TagTask,
    train: Sequence[Sentence] | None,
    rule: SwitchRule,
    labels: Labels,
    partial: bool,
    groups: Sequence[Hashable] | None,
) -> tuple[list[TagCounts], Scores]:
    """Each run's tally, and the counts of items."""
    if not any(sentence.tokens for sentence in gold):
        raise InputError("there is no gold data to score.")
    if groups is not None and len(groups) != len(gold):
        raise InputError(f"{len(gold):,} gold sentences but {len(groups):,} groups. Give each one.")
    kept, runs = _common(gold, runs, partial)
    tested, rename = [gold[i] for i in kept], renaming(labels, entities=task == "ner")
    if labels:
        runs = [[s.with_labels(task, map(rename, s.labels(task))) for s in run] for run in runs]
    truth = [label for sentence in tested for label in sentence.labels(task)]
    taught = {label for s in train or () for label in getattr(s, LAYER_OF[task]) or ()}
    _refuse_dummies(truth, SURELY_DUMMY_TAGS)
    for run in runs:
        refuse_copies(run, task)
        tags = (label for sentence in run for label in sentence.labels(task))
        refuse_other_names(truth, tags, task, taught=taught, labels=labels)
    if unidentified := sum(sentence.lang is None for sentence in tested):
        warn(
            f"{unidentified:,} of {len(tested):,} gold sentences have no language ids, so their "
            "switch points are not scored. Add a lang column, or predict one with --lid."
        )
    if taught and (untaught := set(truth) - taught):
        warn(f"Gold labels that training lacks count as errors: {some(sorted(untaught))}.")
    items, known = {"gold": len(gold), "scored": len(tested)}, None
    if train is not None:
        tested, train = _composed(tested), _composed(train)
        items["in_train"] = sum(has_duplicate(tested, among=train)) if train else 0
        known = [vocabulary(train)] * len(tested)
    units = None if groups is None else [groups[i] for i in kept]
    places = slices_for(tested, rule, groups=units, vocabularies=known)
    return [tally_tags(tested, run, task, places) for run in runs], {"items": items}


def _common(
    gold: Sequence[Sentence | Pair], runs: Sequence[Sequence[Prediction]], partial: bool
) -> tuple[list[int], list[list[Prediction]]]:
    """The gold positions that every run has a prediction for, and each run's predictions there."""
    matches = [matched(gold, run, partial=partial) for run in runs]
    kept = [i for i in matches[0] if i in matches[-1]]
    if not kept:
        raise InputError("the two sets of predictions have no item in common. Run the same folds.")
    # With the gold ids, repeats of one text stay as they were matched.
    return kept, [[replace(match[i], id=gold[i].id) for i in kept] for match in matches]


def _composed(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [replace(s, tokens=tuple(normalize("NFC", t) for t in s.tokens)) for s in sentences]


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
