"""Scoring and comparing anyone's predictions."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial as with_task
from typing import Any, TypedDict, Unpack
from unicodedata import normalize

from cscore.data.labels import MAYBE_DUMMY, dummy_label
from cscore.data.overlap import repeated
from cscore.data.predictions import Labels, renaming
from cscore.data.records import Sentence
from cscore.errors import InputError, some, warn
from cscore.evaluation.alignment import matched
from cscore.evaluation.intervals import summarize
from cscore.evaluation.label_names import refuse_other_names
from cscore.evaluation.scores import ItemCounts, Scores
from cscore.evaluation.slices import vocabulary
from cscore.settings import DEFAULT_SEED
from cscore.tasks.table import task_named
from cscore.tasks.task import Scoring, Task
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule

Items = Sequence[Any]


class Options(TypedDict, total=False):
    """`train` tells which words and items the model has seen, and `labels` renames predicted
    labels. With `partial`, only the items that have a prediction are scored. `groups` gives each
    gold sentence's conversation, to resample those."""

    train: Items | None
    rule: SwitchRule
    seed: int
    labels: Labels
    partial: bool
    groups: Sequence[Hashable] | None


def score_tags(gold: Items, predicted: Items, *, task: str, **options: Unpack[Options]) -> Scores:
    """Score predictions overall and in every slice, with 95% intervals."""
    return scores_of(task_named(task), gold, [predicted], **options)


def compare_tags(
    gold: Items, a: Items, b: Items, *, task: str, **options: Unpack[Options]
) -> Scores:
    """Give the scores of `b` minus those of `a`, with intervals from a paired bootstrap."""
    return scores_of(task_named(task), gold, [a, b], **options)


score_pairs, compare_pairs = with_task(score_tags, task="nli"), with_task(compare_tags, task="nli")


def scores_of(
    task: Task,
    gold: Items,
    runs: Sequence[Items],
    *,
    train: Items | None = None,
    rule: SwitchRule = DEFAULT_RULE,
    seed: int = DEFAULT_SEED,
    labels: Labels = None,
    partial: bool = False,
    groups: Sequence[Hashable] | None = None,
) -> Scores:
    """One run's scores, or the second's minus the first's."""
    if not any(map(task.words, gold)):
        raise InputError("there is no gold data to score.")
    if groups is not None and len(groups) != len(gold):
        raise InputError(f"{len(gold):,} gold items but {len(groups):,} groups. Give each one.")
    matches = [matched(gold, run, partial=partial) for run in runs]
    if not (kept := [i for i in matches[0] if i in matches[-1]]):
        raise InputError("the two sets of predictions have no item in common. Run the same folds.")
    tested = task.respelt([gold[i] for i in kept])
    runs = [[match[i] for i in kept] for match in matches]
    if labels:
        rename = renaming(labels, entities=task.name == "ner")
        runs = [[task.with_labels(p, [*map(rename, task.labels(p))]) for p in run] for run in runs]
    runs = [task.respelt(run, tested) for run in runs]
    _check(task, tested, runs, task.respelt(train or (), tested), labels)
    items, known = ItemCounts(gold=len(gold), scored=len(tested)), None
    if train is not None:
        if task.record is Sentence:
            tested, train = _composed(tested), _composed(train)
            known = [vocabulary(train)] * len(tested)
        items["in_train"] = sum(repeated(tested, among=train))
    scorer = task.scorer(tested, Scoring(rule, groups and [groups[i] for i in kept], known))
    *before, after = (scorer(run, full=True) for run in runs)
    return summarize(after, minus=before[0] if before else None, seed=seed) | {"items": items}


def refuse_copies(predicted: Items, task: Task) -> None:
    """Refuse labels that a model is known to have copied from its input."""
    for item in predicted:
        if (layers := getattr(item, "predicted", None)) is not None and task.layer not in layers:
            raise InputError(
                f"the {task.layer} labels of sentence {item.id} were copied from the model's "
                f"input, not predicted; it predicted {some(layers) or 'nothing'}. "
                f"Tag with a model trained with --task {task.name}."
            )


def _check(task: Task, gold: Items, runs: Sequence[Items], train: Items, labels: Labels) -> None:
    truth = [label for item in gold for label in task.labels(item)]
    taught = {label for item in train if getattr(item, task.layer) for label in task.labels(item)}
    if dummy := dummy_label(truth, MAYBE_DUMMY):
        problem = f"every gold label is {dummy!r}, as in a test file whose real labels are hidden"
        if len(truth) >= task.surely_dummy:
            raise InputError(f"{problem}. Score on a file with real labels, such as dev.")
        warn(f"{problem}. If it is one, these scores mean nothing.")
    for run in runs:
        refuse_copies(run, task)
        answers = (label for item in run for label in task.labels(item))
        refuse_other_names(truth, answers, task.name, taught=taught, labels=labels)
    if task.record is Sentence and (bare := sum(sentence.lang is None for sentence in gold)):
        warn(
            f"{bare:,} of {len(gold):,} gold sentences have no language ids, so they are in no "
            "slice by switch points or mixing. Add a lang column, or predict one with --lid."
        )
    if taught and (untaught := set(truth) - taught):
        warn(f"Gold labels that training lacks count as errors: {some(sorted(untaught))}.")


def _composed(sentences: Items) -> list[Sentence]:
    return [replace(s, tokens=tuple(normalize("NFC", t) for t in s.tokens)) for s in sentences]
