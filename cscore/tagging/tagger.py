"""What every tagger can do."""

from collections.abc import Sequence
from typing import Protocol

from cscore.corpus.records import Sentence, TagTask
from cscore.errors import InputError
from cscore.model_folder import Storable

Words = Sequence[Sequence[str]]


class Tagger(Storable, Protocol):
    @property
    def task(self) -> TagTask: ...

    @property
    def device(self) -> str: ...

    def tag(self, sentences: Words) -> list[list[str]]:
        """One tag for every word of every sentence."""


def tags_of(tagger: Tagger, sentences: Sequence[Sentence]) -> list[list[str]]:
    return tagger.tag([sentence.tokens for sentence in sentences])


def annotate(tagger: Tagger, sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences with the tagger's labels. Language ids stay; other gold labels do not."""
    return [
        Sentence(sentence.id, sentence.tokens, sentence.lang).with_labels(tagger.task, tags)
        for sentence, tags in zip(sentences, tags_of(tagger, sentences), strict=True)
    ]


def with_languages(identifier: Tagger, sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences, with predicted language ids for those that have none."""
    if identifier.task != "lid":
        raise InputError(
            f"A {identifier.task} model cannot supply language ids. Train one with --task lid."
        )
    predicted = iter(tags_of(identifier, [s for s in sentences if s.lang is None]))
    return [s.with_labels("lid", next(predicted)) if s.lang is None else s for s in sentences]


def check_words(sentences: Words) -> None:
    if isinstance(sentences, str) or any(isinstance(words, str) for words in sentences):
        raise InputError("tag() takes a list of words for each sentence. Use cscore.tokenize.")
