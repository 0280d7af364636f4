"""Models that read sentences: taggers label each word, and classifiers the whole text."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cscore.data.records import LAYER_OF, Sentence
from cscore.errors import InputError, warn
from cscore.models.kind import Model, S
from cscore.text.languages import NEUTRAL
from cscore.text.scripts import LATIN, script_of

Words = Sequence[Sequence[str]]
LanguageIds = Sequence[Sequence[str] | None]
# The probabilities that a caller needs at each word: none, that of its tag, or those of all tags.
# With `likely`, a model may add other likely tags to the chosen one, if that costs little.
Needed = Literal["none", "chosen", "likely", "all"]


class Tagged(NamedTuple):
    """A sentence's tags, and for each word some tags' probabilities. Any other tag has 0."""

    tags: list[str]
    probabilities: Sequence[dict[str, float]] = ()


class SentenceModel(Model[S]):
    @abstractmethod
    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        """The sentences with the model's labels in its layer, and their other layers as they were.
        The model sees their language ids only with `given_ids`."""

    def predict(self, items: Sequence[Sentence]) -> list[Sentence]:
        return self.annotate(items)


@dataclass(frozen=True)
class Tagger(SentenceModel[S]):
    """The base class of all taggers. A subclass writes `decode`, and callers use the other methods.
    `scripts` are the scripts of the training data, which the folders of cscore 0.1 do not
    record."""

    scripts: frozenset[str] | None = field(default=None, kw_only=True)

    @abstractmethod
    def decode(
        self, sentences: Words, languages: LanguageIds | None, needed: Needed
    ) -> list[Tagged]:
        """Each sentence's tags, with at least the `needed` probabilities. A model that takes
        language ids as input uses a sentence's `languages`, and predicts them if it gets none."""

    def tag(self, sentences: Words, languages: LanguageIds | None = None) -> list[list[str]]:
        """One tag for every word of every sentence."""
        self._check(sentences, languages)
        return [tagged.tags for tagged in self.decode(sentences, languages, "none")]

    def tag_with_probabilities(
        self, sentences: Words, languages: LanguageIds | None = None
    ) -> list[Tagged]:
        """The tags with their probabilities. Some models add those of other likely tags."""
        self._check(sentences, languages)
        return self.decode(sentences, languages, "likely")

    def confidence(
        self, sentences: Words, tags: Words, languages: LanguageIds | None = None
    ) -> list[list[float]]:
        """The model's probability of each of the given tags."""
        self._check(sentences, languages)
        decoded = self.decode(sentences, languages, "all")
        return [
            _probabilities_of(given, tagged) for given, tagged in zip(tags, decoded, strict=True)
        ]

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        words = [sentence.tokens for sentence in sentences]
        languages = [sentence.lang for sentence in sentences] if given_ids else None
        self._check(words, languages)
        decoded = self.decode(words, languages, "chosen" if confidence else "none")
        if self.scripts is None:
            _warn_of_scripts(_scripts_left_neutral(words, decoded), "seems not to know")
        annotated = []
        for sentence, tagged in zip(sentences, decoded, strict=True):
            sentence = sentence.with_predictions(self.task, tagged.tags)
            if confidence:
                rounded = tuple(round(p, 4) for p in _probabilities_of(tagged.tags, tagged))
                layers = {**(sentence.confidence or {}), LAYER_OF[self.task]: rounded}
                sentence = replace(sentence, confidence=layers)
            annotated.append(sentence)
        return annotated

    def _check(self, sentences: Words, languages: LanguageIds | None) -> None:
        """Refuse arguments of the wrong shape, and warn of a script that the model never saw."""
        if isinstance(sentences, str) or any(isinstance(words, str) for words in sentences):
            raise InputError("tag() takes a list of words for each sentence. Use cscore.tokenize.")
        if languages is not None and (
            len(languages) != len(sentences)
            or any(
                ids is not None and len(ids) != len(words)
                for words, ids in zip(sentences, languages, strict=True)
            )
        ):
            raise InputError("tag() takes one language id for each word, or None for a sentence.")
        if self.scripts is not None:
            scripts = {script_of(word) for words in sentences for word in words}
            _warn_of_scripts(scripts - self.scripts, "has learnt next to nothing of")


class Classifier(SentenceModel[S]):
    @abstractmethod
    def probabilities(self, sentences: Words) -> tuple[list[str], NDArray[np.float64]]:
        """The labels in sorted order, and each one's probability: (sentences, labels)."""

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        if not sentences:
            return []
        labels, table = self.probabilities([sentence.tokens for sentence in sentences])
        rows = zip(sentences, table.argmax(axis=1), table.max(axis=1).tolist(), strict=True)
        return [s.with_class(labels[best], round(p, 4)) for s, best, p in rows]


def annotate(
    tagger: SentenceModel[S], sentences: Sequence[Sentence], *, given_ids: bool = False
) -> list[Sentence]:
    """Label sentences with a tagger or a classifier, and keep their other layers."""
    if not all(isinstance(sentence, Sentence) for sentence in sentences):
        raise InputError("annotate() takes sentences. For a DataFrame, use cscore.load(...).table.")
    return tagger.annotate(sentences, given_ids=given_ids)


def with_languages(identifier: SentenceModel[S], sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences, with predicted language ids for those that have none."""
    if identifier.task != "lid":
        raise InputError(
            f"A {identifier.task} model cannot supply language ids. Train one with --task lid."
        )
    predicted = iter(identifier.annotate([s for s in sentences if s.lang is None]))
    return [next(predicted) if s.lang is None else s for s in sentences]


def _probabilities_of(tags: Sequence[str], tagged: Tagged) -> list[float]:
    return [word.get(tag, 0.0) for tag, word in zip(tags, tagged.probabilities, strict=True)]


def _scripts_left_neutral(sentences: Words, decoded: list[Tagged]) -> set[str | None]:
    """The scripts, other than Latin, in which no word got a tag that says anything."""
    scripts: set[str | None] = set()
    known: set[str | None] = {LATIN}
    for words, tagged in zip(sentences, decoded, strict=True):
        for word, tag in zip(words, tagged.tags, strict=True):
            scripts.add(script := script_of(word))
            if tag not in (NEUTRAL, "X"):
                known.add(script)
    return scripts - known


def _warn_of_scripts(scripts: set[str | None], lack: str) -> None:
    if names := sorted(filter(None, scripts)):
        warn(
            f"The model {lack} the {' or '.join(names)} script, so do not trust its tags for such "
            "words. Train on text in that script, or use: cscore tag auto FILE."
        )
