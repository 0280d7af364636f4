"""`by_source`: any tagger, told which source a sentence is from, since sources tag differently.

The source's mark is put before the sentence as one more word, and is dropped from the output. So
the tagger inside needs no argument for it.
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
from cscore.models.crf import SOURCE_MARKS
from cscore.models.kind import GIVEN_SOURCES, Kind, ModelSettings, Training
from cscore.models.linear import LinearModel, LinearSettings
from cscore.models.presets import NestingSettings
from cscore.models.table import kind_named
from cscore.models.tagger import LanguageIds, Needed, Tagged, Tagger, Words
from cscore.text.languages import NEUTRAL


class BySourceSettings(NestingSettings):
    nests, by_default = "model", "crf"

    kind: Literal["by_source"] = "by_source"
    model: SerializeAsAny[ModelSettings]

    @model_validator(mode="after")
    def _learns_from_the_marks(self) -> Self:
        if isinstance(self.model, NestingSettings) or kind_named(self.model.kind).remote:
            raise ValueError(
                f"{self.model.kind} cannot use sources; set model to crf or to an encoder"
            )
        if self.model.kind == "frozen":
            raise ValueError("best (frozen) uses sources by itself; use --model best instead")
        return self


@dataclass(frozen=True)
class BySource(Tagger[Any]):
    """A tagger that is told each sentence's source. `classifier` predicts a sentence's source from
    its words."""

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

    def decode(
        self, sentences: Words, languages: LanguageIds | None, needed: Needed
    ) -> list[Tagged]:
        if languages is not None:
            languages = [None if ids is None else [NEUTRAL, *ids] for ids in languages]
        decoded = self.tagger.decode(_marked(self.classifier, sentences), languages, needed)
        return [Tagged(tags[1:], probabilities[1:]) for tags, probabilities in decoded]

    def probes(self, test: Sequence[Sentence]) -> dict[str, list[Sentence]]:
        marked = _marked(self.classifier, [s.tokens for s in test], [s.source for s in test])
        rows = zip(test, self.tagger.tag(marked), strict=True)
        return {GIVEN_SOURCES: [s.with_predictions(self.task, tags[1:]) for s, tags in rows]}


def _marked(classifier: LinearModel, sentences: Words, given: Sequence[str] = ()) -> Words:
    """Each sentence after the mark of its `given` source, if training had that source, and
    otherwise of its likeliest one."""
    if not sentences:
        return []
    sources, table = classifier.probabilities(sentences)
    return [
        (SOURCE_MARKS[sources.index(source) if source in sources else likeliest], *words)
        for words, source, likeliest in zip_longest(sentences, given, table.argmax(axis=1))
    ]


def fit(training: Training, settings: BySourceSettings) -> BySource:
    kind = kind_named(settings.model.kind)
    model = fit_with_sources(lambda marked: kind.fit(marked, settings.model), training)
    return replace(model, settings=settings.model_copy(update={"model": model.settings}))


def fit_with_sources(learn: Callable[[Training], Any], training: Training) -> BySource:
    """Train a classifier of sources, and call `learn` to train a tagger on marked sentences."""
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
        words = _marked(classifier, [sentence.tokens for sentence in part], given)
        return [_with_mark(s, w[0], task.layer, tag) for s, w in zip(part, words, strict=True)]

    marked_train = marked(train, [sentence.source for sentence in train])
    tagger = learn(replace(training, train=marked_train, dev=marked(training.dev)))
    return BySource(task.name, tagger.settings, tagger, classifier)


def _with_mark(sentence: Sentence, mark: str, layer: str, tag: str) -> Sentence:
    firsts = {"lang": NEUTRAL, layer: tag}
    layers: Any = {
        name: (firsts[name], *labels)
        for name in LAYERS
        if name in firsts and (labels := getattr(sentence, name)) is not None
    }
    weights = sentence.loss_weights and (1, *sentence.loss_weights)
    return Sentence(sentence.id, (mark, *sentence.tokens), **layers, loss_weights=weights)


def load(folder: Path, task: str, settings: BySourceSettings, device: str) -> BySource:
    tagger: Any = kind_named(settings.model.kind).load(folder, task, settings.model, device)
    return BySource(task, settings, tagger, LinearModel.read(folder, LinearSettings()))


KIND = Kind(BySourceSettings, ("pos", "ner", "lid"), fit, load, one_core=True)
