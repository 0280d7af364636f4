"""What every tagger can do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from cscore.data.records import Sentence, TagTask
from cscore.errors import InputError
from cscore.models.folder import Storable

Words = Sequence[Sequence[str]]
Languages = Sequence[Sequence[str] | None]


class Tagger(Storable, Protocol):
    @property
    def task(self) -> TagTask: ...

    @property
    def device(self) -> str: ...

    def tag(self, sentences: Words, languages: Languages | None = None) -> list[list[str]]:
        """One tag for every word of every sentence. A model that takes language ids as input
        uses a sentence's `languages`, and predicts them where it gets none."""

    def confidence(
        self, sentences: Words, tags: Words, languages: Languages | None = None
    ) -> list[list[float]]:
        """The model's probability of each of these tags."""


def tags_of(
    tagger: Tagger, sentences: Sequence[Sentence], *, given_ids: bool = False
) -> list[list[str]]:
    """The tagger's labels as they are scored, with `other` for each neutral language label."""
    return [[*s.labels(tagger.task)] for s in annotate(tagger, sentences, given_ids=given_ids)]


def annotate(
    tagger: Tagger, sentences: Sequence[Sentence], *, given_ids: bool = False
) -> list[Sentence]:
    """The sentences with the tagger's labels in its layer, and their other layers as they were.
    The tagger sees their language ids only with `given_ids`."""
    words = [sentence.tokens for sentence in sentences]
    tags = tagger.tag(words, [s.lang for s in sentences]) if given_ids else tagger.tag(words)
    return [s.with_predictions(tagger.task, own) for s, own in zip(sentences, tags, strict=True)]


def with_languages(identifier: Tagger, sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences, with predicted language ids for those that have none."""
    if identifier.task != "lid":
        raise InputError(
            f"A {identifier.task} model cannot supply language ids. Train one with --task lid."
        )
    predicted = iter(annotate(identifier, [s for s in sentences if s.lang is None]))
    return [next(predicted) if s.lang is None else s for s in sentences]


def with_neutral_classes(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences with `ne` and such in `lang`, for a language identifier to learn from."""
    return [replace(sentence, lang=sentence.written("lang")) for sentence in sentences]


def check_words(sentences: Words, languages: Languages | None = None) -> None:
    if isinstance(sentences, str) or any(isinstance(words, str) for words in sentences):
        raise InputError("tag() takes a list of words for each sentence. Use cscore.tokenize.")
    if languages is not None and (
        len(languages) != len(sentences)
        or any(
            i is not None and len(i) != len(w) for w, i in zip(sentences, languages, strict=True)
        )
    ):
        raise InputError("tag() takes one language id for each word, or None for a sentence.")
