"""`student`: a fast tagger that learns from labels, and from a pool that a slower model tags."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from cscore.catalogue import resources
from cscore.catalogue.entries import CATALOGUE
from cscore.data.compatibility import languages_in_pool
from cscore.data.duplicates import without_duplicates
from cscore.data.reading import read_sentences
from cscore.data.records import Sentence
from cscore.errors import InputError
from cscore.models import training as any_kind
from cscore.models.kind import Kind, Training
from cscore.models.neural.revisions import pinned
from cscore.models.student.tagger import Student, StudentSettings, feature_table
from cscore.models.table import kind_named
from cscore.progress import say
from cscore.tasks.tagging import Tagging

_LABELLED_REPEATS = 4


def fit(training: Training, settings: StudentSettings) -> Student:
    from cscore.models.student.training import Shape, SoftExample, common_features, learn
    from cscore.models.teaching import PROBABILITIES

    settings = settings.model_copy(update={"teacher": pinned(settings.teacher)})
    task, train = cast(Tagging, training.task), training.train
    taught = _taught(training, settings)
    say(f"The student learns from {len(train):,} + {len(taught):,} sentences")
    tags = sorted({tag for sentence in train for tag in task.labels(sentence)})
    known = [
        SoftExample(s.tokens, soft_labels(s, [{tag: 1} for tag in task.labels(s)], tags))
        for s in train
    ]
    examples = known * _LABELLED_REPEATS + [
        SoftExample(s.tokens, soft_labels(s, (s.extra or {})[PROBABILITIES], tags)) for s in taught
    ]
    features = common_features(example.words for example in examples)
    features_of = partial(feature_table, numbers={name: i for i, name in enumerate(features)})
    weights = learn(examples, features_of, settings.epochs, training.seed, Shape([len(tags)]))
    return Student(task.name, settings, tags, features, weights)


def _taught(training: Training, settings: StudentSettings) -> list[Sentence]:
    """The pool's sentences that have a trusted tag."""
    from cscore.models.teaching import teacher_labels, to_learn

    offered = [*{s.tokens: Sentence(s.id, s.tokens) for s in _read(settings) if s.tokens}.values()]
    clear = without_duplicates(offered, of=[*training.train, *training.held_out])
    if not clear:
        names = ", ".join(settings.pool)
        raise InputError(f"{names}: holds no text beyond the labelled data. Give other text.")
    if (found := languages_in_pool(training.train, offered)) and not any(found.values()):
        raise InputError(
            f"{', '.join(settings.pool)}: has next to none of the training data's common "
            f"{' or '.join(found)} words. Give text in those languages."
        )
    pool = random.Random(training.seed).sample(clear, len(clear))[: settings.sentences]
    # With these in the cache too, self-training with the same teacher need not train it again.
    shared = training.repeated and not (
        settings.sentences or kind_named(settings.teacher.kind).remote
    )
    others = [*offered, *training.held_out] if shared else []
    teacher = partial(any_kind.fit, training, settings.teacher)
    labelled, _ = teacher_labels(
        teacher, settings.teacher, training, pool + others, probabilities=True
    )
    if taught := to_learn(labelled[: len(pool)], cast(Tagging, training.task), settings.confidence):
        return taught
    raise InputError("The teacher gave no tag to learn. Check it, or lower confidence.")


def _read(settings: StudentSettings) -> Iterator[Sentence]:
    for name in settings.pool:
        if name not in CATALOGUE:
            yield from read_sentences(Path(name), columns=settings.pool_columns)
        elif CATALOGUE[name].task == "nli":
            raise InputError(f"{name}: holds pairs, and no sentences. Name another pool.")
        else:
            yield from resources.sentences(name)


def soft_labels(
    sentence: Sentence, words: Sequence[Mapping[str, float]], tags: list[str]
) -> NDArray[np.float32]:
    """Shape (words, tags). Each row sums to its word's weight, or to 0 if it names no known tag."""
    table = np.array([[word.get(tag, 0) for tag in tags] for word in words], np.float32)
    table = table.reshape(len(words), len(tags))
    table /= table.sum(axis=1, keepdims=True).clip(min=1e-9)
    return table * np.array(sentence.loss_weights or [1] * len(words), np.float32)[:, None]


KIND: Kind[Any] = Kind(
    StudentSettings,
    ("pos", "ner", "lid"),
    fit,
    lambda folder, task, settings, _device: Student.read(folder, task, settings),
    one_core=True,
)
