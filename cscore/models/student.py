"""`student`: a CRF that learns from the labels, and from a pool that a slower model has tagged."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, cast

from pydantic import Field, SerializeAsAny

from cscore.catalogue import resources
from cscore.catalogue.entries import CATALOGUE
from cscore.data.duplicates import without_duplicates
from cscore.data.reading import read_sentences
from cscore.data.records import Sentence
from cscore.errors import InputError
from cscore.models import training as any_kind
from cscore.models.crf.tagger import CrfSettings, CrfTagger
from cscore.models.kind import Kind, ModelSettings, Training
from cscore.models.nested import NestingSettings
from cscore.models.neural.revisions import pinned
from cscore.models.table import kind_named
from cscore.models.teaching import teacher_labels, to_learn
from cscore.progress import say
from cscore.tasks.tagging import Tagging


class StudentSettings(NestingSettings, CrfSettings):
    nests, by_default = "teacher", "best"

    kind: Literal["student"] = "student"  # type: ignore[assignment]
    teacher: SerializeAsAny[ModelSettings]
    pool: str = Field(min_length=1)
    pool_columns: str | None = None
    sentences: int | None = Field(default=None, ge=1)
    confidence: float = Field(default=0, ge=0, lt=1)

    @property
    def held(self) -> list[ModelSettings]:
        return [self]

    @property
    def pools(self) -> list[str]:
        return [self.pool] if self.pool in CATALOGUE else []

    @property
    def own_files(self) -> dict[str, str]:
        return {} if self.pools else {"pool": self.pool}


def fit(training: Training, settings: StudentSettings) -> CrfTagger:
    settings = settings.model_copy(update={"teacher": pinned(settings.teacher)})
    task, offered = cast(Tagging, training.task), _offered(settings)
    clear = without_duplicates(offered, of=[*training.train, *training.held])
    if not clear:
        raise InputError(
            f"{settings.pool}: holds no text beyond the labelled data. Give other text."
        )
    pool = random.Random(training.seed).sample(clear, len(clear))[: settings.sentences]
    # With these in the cache too, self-training with the same teacher need not train it again.
    sparing = settings.sentences or kind_named(settings.teacher.kind).remote
    others = [] if sparing else [*offered, *training.held]
    teacher = partial(any_kind.fit, training, settings.teacher)
    labelled, _ = teacher_labels(teacher, settings.teacher, training, pool + others)
    taught = task.for_training(to_learn(labelled[: len(pool)], task, settings.confidence))
    if not taught:
        raise InputError("The teacher gave no tag to learn. Check it, or lower confidence.")
    say(f"The student learns from {len(training.train):,} + {len(taught):,} sentences")
    return CrfTagger.train([*training.train, *taught], task.name, settings)


def _offered(settings: StudentSettings) -> list[Sentence]:
    """The pool, without its labels and its repeats."""
    read: Sequence[Sentence] = (
        resources.sentences(settings.pool)
        if settings.pools
        else read_sentences(Path(settings.pool), columns=settings.pool_columns)
    )
    return [*{s.tokens: Sentence(s.id, s.tokens) for s in read if s.tokens}.values()]


KIND: Kind[Any] = Kind(
    StudentSettings,
    ("pos", "ner", "lid"),
    fit,
    lambda folder, task, settings, _device: CrfTagger.read(folder, task, settings),
    one_core=True,
)
