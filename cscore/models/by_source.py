"""`by_source`: any tagger, told which source a sentence is from, since sources tag differently.

The source stands before the sentence as one more word, which is dropped from the output.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import SerializeAsAny, model_validator

from cscore.data.records import LAYERS, Sentence
from cscore.errors import InputError, some
from cscore.models.crf.features import SOURCE_MARKS
from cscore.models.kind import GIVEN_SOURCES, Kind, ModelSettings, Training
from cscore.models.linear import LinearModel, LinearSettings
from cscore.models.nested import NestingSettings
from cscore.models.table import kind_named
from cscore.models.tagger import Chances, Languages, Tagger, Words
from cscore.text.languages import NEUTRAL


class BySourceSettings(NestingSettings):
    nests, by_default = "model", "crf"

    kind: Literal["by_source"] = "by_source"
    model: SerializeAsAny[ModelSettings]

    @model_validator(mode="after")
    def _learns_from_the_marks(self) -> Self:
        if isinstance(self.model, NestingSettings) or kind_named(self.model.kind).remote:
            raise ValueError(f"{self.model.kind} cannot be told a source; use a CRF or an encoder")
        if self.model.kind == "frozen":
            raise ValueError("frozen, which best is, uses sources by itself; name it alone")
        return self


@dataclass(frozen=True)
class BySource(Tagger[Any]):
    """`classifier` tells a sentence's source from its words."""

    tagger: Tagger[Any]
    classifier: LinearModel

    @property
    def device(self) -> str:
        return self.tagger.device

    @property
    def facts(self) -> dict[str, Any]:
        return self.tagger.facts

    def write(self, folder: Path) -> None:
        self.tagger.write(folder)
        self.classifier.write(folder)

    def tag(self, sentences: Words, languages: Languages | None = None) -> list[list[str]]:
        return _unmarked(self.tagger.tag(*self._marked(sentences, languages)))

    def tag_with_confidence(
        self, sentences: Words, languages: Languages | None = None
    ) -> tuple[list[list[str]], list[list[float]]]:
        tags, chances = self.tagger.tag_with_confidence(*self._marked(sentences, languages))
        return _unmarked(tags), _unmarked(chances)

    def tag_with_chances(self, sentences: Words) -> tuple[list[list[str]], list[Chances]]:
        tags, chances = self.tagger.tag_with_chances(self._marked(sentences, None)[0])
        return _unmarked(tags), _unmarked(chances)

    def confidence(
        self, sentences: Words, tags: Words, languages: Languages | None = None
    ) -> list[list[float]]:
        words, ids = self._marked(sentences, languages)
        any_tag = [tag for own in tags for tag in own][:1]
        if not any_tag:
            return [[] for _ in sentences]
        return _unmarked(self.tagger.confidence(words, [[*any_tag, *own] for own in tags], ids))

    def probes(self, test: Sequence[Sentence]) -> dict[str, list[Sentence]]:
        marked = self._marked([s.tokens for s in test], None, [s.source for s in test])
        rows = zip(test, _unmarked(self.tagger.tag(*marked)), strict=True)
        return {GIVEN_SOURCES: [sentence.with_predictions(self.task, t) for sentence, t in rows]}

    def _marked(
        self, sentences: Words, languages: Languages | None, given: Sequence[str] = ()
    ) -> tuple[Words, Languages | None]:
        self.check(sentences, languages)
        marks = _marks(self.classifier, sentences, given)
        words = [[mark, *own] for mark, own in zip(marks, sentences, strict=True)]
        return words, languages and [None if ids is None else [NEUTRAL, *ids] for ids in languages]


def _marks(classifier: LinearModel, sentences: Words, given: Sequence[str] = ()) -> list[str]:
    """Of each `given` source that training had, and otherwise of the likeliest."""
    if not sentences:
        return []
    sources, table = classifier.probabilities(sentences)
    rows = zip_longest(given, table.argmax(axis=1))
    return [SOURCE_MARKS[sources.index(own) if own in sources else best] for own, best in rows]


def _unmarked(rows: Sequence[Sequence[Any]]) -> list[list[Any]]:
    return [[*row[1:]] for row in rows]


def fit(training: Training, settings: BySourceSettings) -> BySource:
    kind = kind_named(settings.model.kind)
    model = told_sources(lambda marked: kind.fit(marked, settings.model), training)
    return replace(model, settings=settings.model_copy(update={"model": model.settings}))


def told_sources(learn: Callable[[Training], Any], training: Training) -> BySource:
    """The tagger that `learn` makes of the marked sentences, with its own settings."""
    task, train = training.task, training.train
    sources = sorted({sentence.source for sentence in train})
    if not 1 < len(sources) <= len(SOURCE_MARKS):
        raise InputError(
            f"by_source needs 2 to {len(SOURCE_MARKS)} sources, and the training data has "
            f"{len(sources):,}: {some(sources)}. Give a file for each, or name their column with "
            "--source-column, or with source_column in params.yaml."
        )
    sourced = [replace(sentence, label=sentence.source) for sentence in train]
    classifier = LinearModel.train(sourced, LinearSettings(c=1))
    [(usual, _)] = Counter(tag for s in train for tag in task.labels(s)).most_common(1)
    tag = "O" if task.name == "ner" else usual

    def marked(part: Sequence[Sentence], given: Sequence[str] = ()) -> list[Sentence]:
        marks = _marks(classifier, [sentence.tokens for sentence in part], given)
        return [_with_mark(s, mark, task.layer, tag) for s, mark in zip(part, marks, strict=True)]

    told = marked(train, [sentence.source for sentence in train])
    tagger = learn(replace(training, train=told, dev=marked(training.dev)))
    return BySource(task.name, tagger.settings, tagger, classifier)


def _with_mark(sentence: Sentence, mark: str, layer: str, tag: str) -> Sentence:
    firsts = {"lang": NEUTRAL, layer: tag}
    layers: Any = {
        name: (firsts[name], *own)
        for name in LAYERS
        if name in firsts and (own := getattr(sentence, name)) is not None
    }
    weights = sentence.loss_weights and (1, *sentence.loss_weights)
    return Sentence(sentence.id, (mark, *sentence.tokens), **layers, loss_weights=weights)


def load(folder: Path, task: str, settings: BySourceSettings, device: str) -> BySource:
    tagger: Any = kind_named(settings.model.kind).load(folder, task, settings.model, device)
    return BySource(task, settings, tagger, LinearModel.read(folder, LinearSettings()))


KIND = Kind(BySourceSettings, ("pos", "ner", "lid"), fit, load, one_core=True)
