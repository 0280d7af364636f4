"""What every tagger can do."""

from collections.abc import Sequence
from typing import Protocol

from cscore.corpus.records import Sentence, TagTask
from cscore.errors import InputError
from cscore.model_folder import Storable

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
    words = [sentence.tokens for sentence in sentences]
    return tagger.tag(words, [s.lang for s in sentences]) if given_ids else tagger.tag(words)


def annotate(
    tagger: Tagger, sentences: Sequence[Sentence], *, given_ids: bool = False
) -> list[Sentence]:
    """The sentences with the tagger's labels in its layer, and their other layers as they were.
    The tagger sees their language ids only with `given_ids`."""
    rows = zip(sentences, tags_of(tagger, sentences, given_ids=given_ids), strict=True)
    return [s.with_predictions(tagger.task, tags) for s, tags in rows]


def with_languages(identifier: Tagger, sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences, with predicted language ids for those that have none."""
    if identifier.task != "lid":
        raise InputError(
            f"A {identifier.task} model cannot supply language ids. Train one with --task lid."
        )
    predicted = iter(tags_of(identifier, [s for s in sentences if s.lang is None]))
    return [s.with_predictions("lid", next(predicted)) if s.lang is None else s for s in sentences]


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
