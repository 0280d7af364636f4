"""A run's wrong answers, and those that another run fixed or broke."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from cscore.data.prepared import read_corpus
from cscore.data.records import Pair, Sentence
from cscore.errors import InputError
from cscore.experiments.runs import MAIN, read_run, stored_predictions
from cscore.tasks.table import task_named
from cscore.text.switch_points import SwitchRule, switch_points


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong label at token `index` of test item `item`. If the item has only one label, `text` is
    its whole text or its hypothesis. `direction` is that of a switch at the token."""

    item: int
    index: int
    text: str
    gold: str
    predicted: str
    direction: str | None


@dataclass(frozen=True)
class RunAnswers:
    """The test items, with the gold and the predicted labels of each."""

    items: list[Any]
    gold: list[tuple[str, ...]]
    predicted: list[tuple[str, ...]]
    rule: SwitchRule
    by_token: bool

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return [m for n in range(len(self.items)) for m in self._wrong(n)]

    def mended_in(self, other: "RunAnswers") -> list[Mistake]:
        """The mistakes that another run does not make, in the folds that both ran."""
        shared = min(len(self.items), len(other.items))
        if self.items[:shared] != other.items[:shared]:
            raise InputError(
                "The runs were tested on different items. Choose runs of the same folds."
            )
        mistakes = (m for m in self.mistakes if m.item < shared)
        return [m for m in mistakes if other.predicted[m.item][m.index] == m.gold]

    def _wrong(self, number: int) -> Iterator[Mistake]:
        item, gold, predicted = self.items[number], self.gold[number], self.predicted[number]
        if gold == predicted:
            return
        texts, ids = (item.tokens, item.lang) if self.by_token else ([text_of(item)], ())
        directions = {point.index: point.direction for point in switch_points(ids or (), self.rule)}
        for i, (text, wanted, got) in enumerate(zip(texts, gold, predicted, strict=True)):
            if wanted != got:
                yield Mistake(number, i, text, wanted, got, directions.get(i))


def text_of(item: Sentence | Pair) -> str:
    return item.hypothesis if isinstance(item, Pair) else item.text or " ".join(item.tokens)


def read_answers(prepared: Path, predictions: Path, rule: SwitchRule) -> RunAnswers:
    corpus, run = read_corpus(prepared), read_run(predictions)
    items, answers = run.narrowed(corpus).tested(run.folds), stored_predictions(predictions, MAIN)
    wanted, found = (
        [(x.id, getattr(x, "tokens", None)) for x in side] for side in (items, answers)
    )
    if wanted != found:
        raise InputError(f"{predictions}: is not of today's {corpus.info.name}. Run `dvc repro`.")
    task = task_named(corpus.info.task)
    gold, predicted = [*map(task.labels, items)], [*map(task.labels, answers)]
    return RunAnswers(items, gold, predicted, rule, by_token=task.layer != "label")
