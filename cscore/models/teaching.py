"""A teacher's labels for unlabelled sentences, and which of them a student should learn."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, cast

from cscore.cache import MapCache, cached_map
from cscore.data.records import NO_ANSWER, Sentence
from cscore.fingerprints import digest, imported_code, module_digest, stamp
from cscore.models.kind import Answers, ModelSettings, Training
from cscore.models.neural.revisions import pinned
from cscore.models.table import KINDS, kind_named, on_one_core
from cscore.tasks.tagging import Tagging

PROBABILITIES = "probabilities"
_SAVED_EVERY = 1024
_LIBRARIES = ("python-crfsuite", "scikit-learn", "tokenizers", "torch", "transformers", "wordfreq")
# The teacher comes from the caller, so the code that trains it is named too.
_CODE = module_digest(__name__, *_LIBRARIES), module_digest("cscore.models.training")


def teacher_labels(
    train: Callable[[], Any],
    settings: ModelSettings,
    training: Training,
    sentences: Sequence[Sentence],
    *,
    probabilities: bool = False,
) -> Answers:
    """Label the sentences with the teacher that `train` makes from `settings` and `training`.

    A slow teacher's labels are cached, and it is trained only if one is missing. The counts say
    in which precision it gave them. With `probabilities`, each sentence's `extra` has those of its
    words' likely tags.
    """
    task, teacher = cast(Tagging, training.task), cache(train)
    if kind_named(settings.kind).remote:  # it caches its replies itself
        answers, counts = teacher().answer(sentences)
        certain = (
            replace(s, extra={PROBABILITIES: [{tag: 1} for tag in task.labels(s)]}) for s in answers
        )
        return [*certain] if probabilities else answers, counts

    def label(part: list[tuple[str, ...]]) -> list[Any]:
        precision = teacher().facts.get("tagging_precision")
        return [
            (tags, [{tag: round(p, 4) for tag, p in word.items()} for word in words], precision)
            for tags, words in teacher().tag_with_probabilities(part)
        ]

    slow = not on_one_core(settings.trained)
    stored = MapCache[Any]("teacher", _teacher_key(settings, training)) if slow else None
    by_length = sorted((sentence.tokens for sentence in sentences), key=len)
    rows = cached_map(by_length, label, stored, label="labelling", batch_size=_SAVED_EVERY)
    labelled, counts = [], Counter[str]()
    for sentence in sentences:
        tags, likely, precision = rows[sentence.tokens]
        confidence = {task.layer: tuple(word[tag] for word, tag in zip(likely, tags, strict=True))}
        answered = replace(task.answered(sentence, tags), confidence=confidence)
        labelled.append(
            replace(answered, extra={PROBABILITIES: likely}) if probabilities else answered
        )
        counts.update([f"in_{precision}"] if precision else [])
    return labelled, counts


def _teacher_key(settings: ModelSettings, training: Training) -> str:
    models = [(pinned(model), [*map(stamp, model.inputs)]) for model in settings.trained]
    modules = [KINDS[model.kind] for model in settings.trained]  # a user's is named by its source
    code = modules, imported_code(modules), _CODE
    dev = training.dev if settings.uses_dev else ()
    return digest(models, code, training.task.name, [*training.train], [*dev], training.seed)


def trusted(sentence: Sentence, task: Tagging, least: float) -> Sentence:
    """The sentence with no weight on the tags that its teacher left out or whose
    probability is below `least`."""
    tags = task.labels(sentence)
    probabilities = (sentence.confidence or {}).get(task.layer) or [1] * len(tags)
    weights = tuple(
        int(t != NO_ANSWER and p >= least) for t, p in zip(tags, probabilities, strict=True)
    )
    return replace(sentence, confidence=None, loss_weights=None if all(weights) else weights)


def to_learn(labelled: Sequence[Sentence], task: Tagging, least: float) -> list[Sentence]:
    """The sentences that have a trusted tag."""
    weighed = (trusted(sentence, task, least) for sentence in labelled)
    return [sentence for sentence in weighed if any(sentence.loss_weights or [1])]


def precision(
    gold: Sequence[Sentence], labelled: Sequence[Sentence], task: Tagging, least: float
) -> float | None:
    """The share of the trusted tags that are right."""
    right = []
    for sentence, answer in zip(gold, labelled, strict=True):
        weights = trusted(answer, task, least).loss_weights or [1] * len(answer.tokens)
        rows = zip(task.labels(sentence), task.labels(answer), weights, strict=True)
        right += [wanted == given for wanted, given, weight in rows if weight]
    return sum(right) / len(right) if right else None
