"""Scoring and comparing anyone's predictions."""

from collections import Counter
from collections.abc import Hashable, Sequence, Set
from dataclasses import replace
from functools import partial as with_task
from typing import Any, Literal, TypedDict, Unpack, cast
from unicodedata import normalize

from cscore.data.duplicates import repeated
from cscore.data.formats.names import ReadOptions
from cscore.data.labels import MIN_DUMMY_LABELS, dummy_label, unknown_message
from cscore.data.predictions import LabelMap, predictions_in, renaming
from cscore.data.reading import is_frame, records_of
from cscore.data.records import NO_ANSWER, Sentence
from cscore.errors import InputError, some, warn
from cscore.evaluation.alignment import aligned, matched, refuse_other_names
from cscore.evaluation.intervals import summarize
from cscore.evaluation.scores import ItemCounts, Scores
from cscore.evaluation.tags import vocabulary
from cscore.settings import DEFAULT_SEED
from cscore.tasks.table import task_named
from cscore.tasks.task import Scoring, Task
from cscore.text.languages import unknown_languages
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule

Records = Sequence[Any]
Missing = Literal["refuse", "wrong"]


class ScoreOptions(TypedDict, total=False):
    """The options of the scoring functions. `train` tells which words and items the model has seen.
    `labels` renames predicted labels. An item without a prediction is refused, unless `missing` is
    "wrong" or `partial` leaves it out. `groups` gives each gold sentence's conversation, which is
    then the unit of resampling."""

    train: Records | None
    rule: SwitchRule
    seed: int
    labels: LabelMap
    partial: bool
    missing: Missing
    groups: Sequence[Hashable] | None


def score_tags(
    gold: Records, predicted: Records, *, task: str, **options: Unpack[ScoreOptions]
) -> Scores:
    """Score predictions overall and in every slice, with 95% intervals."""
    return scores_of(task_named(task), gold, [predicted], **options)


def compare_tags(
    gold: Records, a: Records, b: Records, *, task: str, **options: Unpack[ScoreOptions]
) -> Scores:
    """Give the scores of `b` minus those of `a`, with intervals from a paired bootstrap."""
    return scores_of(task_named(task), gold, [a, b], **options)


score_pairs, compare_pairs = with_task(score_tags, task="nli"), with_task(compare_tags, task="nli")


def scores_of(
    task: Task,
    gold: Records,
    runs: Sequence[Records],
    *,
    train: Records | None = None,
    rule: SwitchRule = DEFAULT_RULE,
    seed: int = DEFAULT_SEED,
    labels: LabelMap = None,
    partial: bool = False,
    missing: Missing = "refuse",
    groups: Sequence[Hashable] | None = None,
) -> Scores:
    """One run's scores, or the second's minus the first's."""
    gold_as_given = gold
    gold, train = records_of(gold, task.name), records_of(train, task.name)
    runs = [_predictions(task, run, gold, labels, run is gold_as_given) for run in runs]
    if not any(map(task.words, gold)):
        raise InputError("there is no gold data to score. Give at least one labelled item.")
    if groups is not None and len(groups) != len(gold):
        raise InputError(f"{len(gold):,} gold items but {len(groups):,} groups. Give each one.")
    if partial and missing == "wrong":
        raise InputError("--partial leaves out what --missing wrong counts. Use one of them.")
    matches = [matched(gold, run, partial=partial or missing == "wrong") for run in runs]
    kept = [i for i in range(len(gold)) if not partial or all(i in match for match in matches)]
    if not kept:
        raise InputError("the two sets of predictions have no item in common. Run the same folds.")
    tested = task.respelt([gold[i] for i in kept])
    done = [completed(task, tested, [match.get(i) for i in kept]) for match in matches]
    runs = [task.respelt(run, tested) for run, _ in done]
    counts = sum((repairs for _, repairs in done), Counter[str]())
    _check(task, tested, runs, task.respelt(train or (), tested), labels)
    items, known = dict(gold=len(gold), scored=len(tested), **counts), None
    if train is not None:
        if task.record is Sentence:
            tested, train = _composed(tested), _composed(train)
            known = [vocabulary(train)] * len(tested)
        items["in_train"] = sum(repeated(tested, among=train))
    scorer = task.scorer(tested, Scoring(rule, groups and [groups[i] for i in kept], known))
    *before, after = (scorer(run, full=True) for run in runs)
    scores = summarize(after, minus=before[0] if before else None, seed=seed)
    return scores | {"items": cast(ItemCounts, items)}


def _predictions(task: Task, run: Any, gold: Records, labels: LabelMap, is_gold: bool) -> Any:
    """A DataFrame's predictions or the given records, with their labels renamed."""
    if is_frame(run):
        options = ReadOptions(cast(Any, task.name))
        return predictions_in(run, gold, options, labels, is_gold_file=is_gold)
    records, rename = records_of(run, task.name), renaming(labels, entities=task.name == "ner")
    return [task.renamed(record, rename) for record in records] if labels else records


def completed(task: Task, gold: Records, predicted: Records) -> tuple[list[Any], Counter[str]]:
    """Give each prediction its gold item's tokens and id, and count the repairs. A missing
    prediction (None) becomes wrong throughout."""
    answers, counts = [], Counter[str]()
    for item, prediction in zip(gold, predicted, strict=True):
        if prediction is None:
            prediction = task.answered(item, [NO_ANSWER] * len(task.labels(item)))
            counts["missing"] += 1
        elif isinstance(prediction, Sentence):
            prediction, tokens = aligned(item, prediction)
            counts.update(aligned=int(tokens > 0), aligned_tokens=tokens)
        answers.append(replace(prediction, id=item.id))
    return answers, +counts


def refuse_unfit(
    task: Task, gold: Records, run: Records, labels: LabelMap, trained_on: Set[str] = frozenset()
) -> None:
    """Refuse predictions that were copied, or that have other names for the gold labels."""
    refuse_copies(run, task)
    truth, answers = (
        [label for item in side for label in task.labels(item)] for side in (gold, run)
    )
    refuse_other_names(truth, answers, task.name, trained_on=trained_on, labels=labels)


def refuse_copies(predicted: Records, task: Task) -> None:
    """Refuse labels that a model is known to have copied from its input."""
    for item in predicted:
        if (layers := getattr(item, "predicted", None)) is not None and task.layer not in layers:
            raise InputError(
                f"the {task.layer} labels of sentence {item.id} were copied from the model's "
                f"input, not predicted; it predicted {some(layers) or 'nothing'}. "
                f"Tag with a model trained with --task {task.name}."
            )


def _check(
    task: Task, gold: Records, runs: Sequence[Records], train: Records, labels: LabelMap
) -> None:
    truth = [label for item in gold for label in task.labels(item)]
    trained_on = {
        label for item in train if getattr(item, task.layer) for label in task.labels(item)
    }
    if dummy := dummy_label(truth, MIN_DUMMY_LABELS):
        problem = f"every gold label is {dummy!r}, as in a test file whose real labels are hidden"
        if len(truth) >= task.surely_dummy:
            raise InputError(f"{problem}. Score on a file with real labels, such as dev.")
        warn(f"{problem}. If it is one, these scores mean nothing.")
    for run in runs:
        refuse_unfit(task, gold, run, labels, trained_on)
    if task.record is Sentence and (without_ids := sum(sentence.lang is None for sentence in gold)):
        warn(
            f"{without_ids:,} of {len(gold):,} gold sentences have no language ids, so they are in "
            "no slice by switch points or mixing. Add a lang column, or predict one with --lid."
        )
    languages = Counter(code for item in gold for code in getattr(item, "lang", None) or ())
    if unknown := unknown_languages(languages):
        warn(f"In the gold data, {unknown_message(unknown)}")
    if trained_on and (unseen := set(truth) - trained_on):
        warn(f"Gold labels that training lacks count as errors: {some(sorted(unseen))}.")


def _composed(sentences: Records) -> list[Sentence]:
    return [replace(s, tokens=tuple(normalize("NFC", t) for t in s.tokens)) for s in sentences]
