"""Models that read sentences, and among them those that tag each word."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cscore.data.records import LAYER_OF, Sentence
from cscore.errors import InputError, warn
from cscore.models.kind import Model, S
from cscore.text.languages import NEUTRAL
from cscore.text.scripts import LATIN, script_of

Words = Sequence[Sequence[str]]
Languages = Sequence[Sequence[str] | None]
# For each word of a sentence, the probabilities of its tag and of any likely others.
Chances = list[dict[str, float]]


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
    """`scripts` are those that it learnt from. The folders of cscore 0.1 record none."""

    scripts: frozenset[str] | None = field(default=None, kw_only=True)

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

    def tag_with_chances(self, sentences: Words) -> tuple[list[list[str]], list[Chances]]:
        """A model that can tell gives the probabilities of other tags too."""
        tags, sure = self.tag_with_confidence(sentences)
        rows = (zip(*own, strict=True) for own in zip(tags, sure, strict=True))
        return tags, [[{tag: chance} for tag, chance in own] for own in rows]

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        given = [s.tokens for s in sentences], [s.lang for s in sentences] if given_ids else None
        tags, chances = self.tag_with_confidence(*given) if confidence else (self.tag(*given), None)
        tagged = [s.with_predictions(self.task, t) for s, t in zip(sentences, tags, strict=True)]
        for i, own in enumerate(chances or ()):
            rounded = {LAYER_OF[self.task]: tuple(round(chance, 4) for chance in own)}
            tagged[i] = replace(tagged[i], confidence={**(tagged[i].confidence or {}), **rounded})
        if self.scripts is None:
            pairs = [p for w, t in zip(given[0], tags, strict=True) for p in zip(w, t, strict=True)]
            told = {script_of(word) for word, tag in pairs if tag not in (NEUTRAL, "X")}
            _warn_of({script_of(word) for word, _ in pairs} - told - {LATIN}, "seems not to know")
        return tagged

    def check(self, sentences: Words, languages: Languages | None) -> None:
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
            met = {script_of(word) for words in sentences for word in words}
            _warn_of(met - self.scripts, "has learnt next to nothing of")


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


def _warn_of(scripts: set[str | None], lack: str) -> None:
    if names := sorted(filter(None, scripts)):
        warn(
            f"The model {lack} the {' or '.join(names)} script, so do not trust its tags for such "
            "words. Train on text in that script, or name the text's languages: cscore tag hi-en."
        )
