"""Models that read sentences, and among them those that tag each word."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from cscore.data.records import LAYER_OF, Sentence
from cscore.errors import InputError
from cscore.models.kind import Model, S

Words = Sequence[Sequence[str]]
Languages = Sequence[Sequence[str] | None]


class SentenceModel(Model[S]):
    @abstractmethod
    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        """The sentences with the model's labels in its layer, and their other layers as they were.
        The model sees their language ids only with `given_ids`."""

    def predict(self, items: Sequence[Sentence]) -> list[Sentence]:
        return self.annotate(items)


class Tagger(SentenceModel[S]):
    @abstractmethod
    def tag(self, sentences: Words, languages: Languages | None = None) -> list[list[str]]:
        """One tag for every word of every sentence. A model that takes language ids as input
        uses a sentence's `languages`, and predicts them where it gets none."""

    @abstractmethod
    def confidence(
        self, sentences: Words, tags: Words, languages: Languages | None = None
    ) -> list[list[float]]:
        """The model's probability of each of these tags."""

    def tag_with_confidence(
        self, sentences: Words, languages: Languages | None = None
    ) -> tuple[list[list[str]], list[list[float]]]:
        tags = self.tag(sentences, languages)
        return tags, self.confidence(sentences, tags, languages)

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        given = [s.tokens for s in sentences], [s.lang for s in sentences] if given_ids else None
        tags, chances = self.tag_with_confidence(*given) if confidence else (self.tag(*given), None)
        tagged = [s.with_predictions(self.task, t) for s, t in zip(sentences, tags, strict=True)]
        for i, own in enumerate(chances or ()):
            rounded = {LAYER_OF[self.task]: tuple(round(chance, 4) for chance in own)}
            tagged[i] = replace(tagged[i], confidence={**(tagged[i].confidence or {}), **rounded})
        return tagged


def annotate(
    tagger: SentenceModel[S], sentences: Sequence[Sentence], *, given_ids: bool = False
) -> list[Sentence]:
    """Label sentences with a tagger or a classifier, and keep their other layers."""
    return tagger.annotate(sentences, given_ids=given_ids)


def with_languages(identifier: SentenceModel[S], sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences, with predicted language ids for those that have none."""
    if identifier.task != "lid":
        raise InputError(
            f"A {identifier.task} model cannot supply language ids. Train one with --task lid."
        )
    predicted = iter(identifier.annotate([s for s in sentences if s.lang is None]))
    return [next(predicted) if s.lang is None else s for s in sentences]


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
