"""The records that every part of cscore exchanges."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cscore.errors import InputError

TagTask = Literal["pos", "ner", "lid"]
Task = Literal["pos", "ner", "lid", "nli"]
LAYER_OF: dict[str, str] = {"lid": "lang", "pos": "pos", "ner": "ner"}
LAYERS = tuple(LAYER_OF.values())
# The key, column or comment under which a file has `Sentence.predicted`.
PREDICTED = "predicted_layers"
ENTAILMENT = "entailment"
CONTRADICTION = "contradiction"


@dataclass(frozen=True, slots=True)
class Sentence:
    """Tokens with any of three label layers, each as long as the tokens. `predicted` names the
    layers that a model gave, where that is known; the others were copied from its input."""

    id: str
    tokens: tuple[str, ...]
    lang: tuple[str, ...] | None = None
    pos: tuple[str, ...] | None = None
    ner: tuple[str, ...] | None = None
    predicted: tuple[str, ...] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        for layer in LAYERS:
            labels = getattr(self, layer)
            if labels is not None and len(labels) != len(self.tokens):
                raise InputError(
                    f"sentence {self.id} has {len(self.tokens)} tokens but {len(labels)} "
                    f"{layer} labels. Give each token one label."
                )

    def labels(self, task: TagTask) -> tuple[str, ...]:
        labels: tuple[str, ...] | None = getattr(self, LAYER_OF[task])
        if labels is None:
            raise InputError(f"sentence {self.id} has no {LAYER_OF[task]} labels. Add them.")
        return labels

    def with_labels(self, task: TagTask, labels: Iterable[str]) -> "Sentence":
        return replace(self, **{LAYER_OF[task]: tuple(labels)})  # type: ignore[arg-type]

    def with_predictions(self, task: TagTask, labels: Iterable[str]) -> "Sentence":
        """The sentence with a model's labels, and with their layer named in `predicted`."""
        layers = {LAYER_OF[task], *(self.predicted or ())}
        return replace(self.with_labels(task, labels), predicted=tuple(sorted(layers)))


@dataclass(frozen=True, slots=True)
class Pair:
    """A dialogue, a statement about it and, where known, `entailment` or `contradiction`."""

    id: str
    premise: str
    hypothesis: str
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    """A prediction for a pair. `probability` is that of `label`. `evidence` numbers the turns
    that the model relied on, from 1. `premise` and `hypothesis` are those that a file of
    predictions repeats."""

    id: str | None
    label: str
    probability: float | None = None
    evidence: tuple[int, ...] | None = None
    premise: str | None = field(default=None, compare=False)
    hypothesis: str | None = field(default=None, compare=False)


def languages_of(sentences: Sequence[Sentence]) -> list[tuple[str, ...]]:
    return [sentence.lang for sentence in sentences if sentence.lang is not None]
