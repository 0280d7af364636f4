"""Switch-point biased self-training: Algorithm 1 and section 4 of Chopra et al."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Protocol

from cscore.data.records import Sentence
from cscore.errors import InputError
from cscore.evaluation.tags import TagCounts
from cscore.experiments.self_training.directions import chosen_direction
from cscore.experiments.self_training.recipes import Recipe
from cscore.experiments.self_training.selection import (
    densest_first,
    leaning,
    most_novel_first,
    of_lengths,
)
from cscore.models.teaching import precision, to_learn
from cscore.tasks.tagging import Tagging
from cscore.text.switch_points import SwitchRule


class Models(Protocol):
    """The end-task model and the annotator."""

    def predict_dev(self, train: list[Sentence]) -> list[Sentence]:
        """Train an end-task model, and tag dev with it."""

    def annotate(self, train: list[Sentence], batch: list[Sentence]) -> list[Sentence]:
        """Train an annotator, and label the batch with it."""


@dataclass(frozen=True)
class Selection:
    """The labelled sentences that a round's annotator learns from, and the batch that it labels."""

    direction: str | None
    labelled: list[Sentence]
    batch: list[Sentence]


@dataclass(frozen=True)
class Round:
    """`labelled` sentences taught the annotator, which labelled pool sentences of these `lengths`.
    `precision` is the share of its trusted tags on dev that are right. `dev_by_direction` has the
    end-task model's dev score at each direction's switches."""

    dev: float | None
    dev_by_direction: dict[str, float | None]
    direction: str | None
    labelled: int
    lengths: list[int]
    precision: float | None


class Selector(Protocol):
    def __call__(self, number: int, dev: TagCounts, pool: list[Sentence], /) -> Selection: ...


@dataclass(frozen=True)
class SelfTraining:
    """An annotator's precision is measured on the first `limit` dev sentences."""

    labelled: list[Sentence]
    dev: list[Sentence]
    pool: list[Sentence]
    task: Tagging
    recipe: Recipe
    rule: SwitchRule
    seed: int
    limit: int | None = None

    def run(self, models: Models, select: Selector) -> Iterator[tuple[Round, list[Sentence]]]:
        """Yield each round from 0, with its end-task model's training data. The numbers are the
        steps of Algorithm 1."""
        pool, train, added, recipe = self.pool, self.labelled, list[Sentence](), self.recipe
        judged = self.dev[: self.limit]
        dev = self._on_dev(models, train)  # 1
        yield _round(dev, Selection(None, [], []), None), train
        for number in range(1, recipe.rounds + 1):  # 7
            chosen, right = select(number, dev, pool), None  # 2 and 3
            teaching = chosen.labelled
            if added and recipe.retrain_annotator:  # 5
                chosen, teaching = replace(chosen, labelled=self.labelled), self.labelled + added
            if chosen.batch:
                new, on_dev = (models.annotate(teaching, own) for own in (chosen.batch, judged))
                added = added + to_learn(new, self.task, recipe.confidence)  # 4
                right = precision(judged, on_dev, self.task, recipe.confidence)
                train = self.labelled + added
                dev = self._on_dev(models, train)  # 6
                used = set(chosen.batch)
                pool = [sentence for sentence in pool if sentence not in used]
            yield _round(dev, chosen, right), train

    def biased(self) -> Selector:
        """Select sentences that favour the recipe's direction, which is chosen anew each round."""
        rng, recipe, rule = random.Random(self.seed), self.recipe, self.rule
        seen = list(self.labelled)

        def ranked(pool: list[Sentence], direction: str) -> Iterable[Sentence]:
            if recipe.selection == "novelty":
                return most_novel_first(pool, seen, direction, rule)
            if recipe.selection == "density":
                return densest_first(pool, direction, rule, rng)
            shuffled = leaning(pool, direction, rule)
            rng.shuffle(shuffled)
            return shuffled

        def select(_number: int, dev: TagCounts, pool: list[Sentence]) -> Selection:
            direction = chosen_direction(recipe.direction, dev, pool, rule)
            labelled = self.labelled
            if recipe.annotator_data == "leaning":
                labelled = leaning(labelled, direction, rule)
            batch = list(islice(ranked(pool, direction), recipe.sentences if labelled else 0))
            seen.extend(batch)
            return Selection(direction, labelled, batch)

        return select

    def blind(self, like: Sequence[Round], *, all_labelled: bool) -> Selector:
        """Select random pool sentences, as many and as long as each biased round's. The paper's
        control draws as many labelled ones too; plain self-training takes them all."""
        pool_rng, labelled_rng = random.Random(self.seed), random.Random(self.seed)

        def select(number: int, _dev: TagCounts, pool: list[Sentence]) -> Selection:
            labelled, sizes = self.labelled, like[number]
            if not all_labelled and sizes.labelled < len(labelled):
                labelled = labelled_rng.sample(labelled, sizes.labelled)
            return Selection(None, labelled, of_lengths(pool, sizes.lengths, pool_rng))

        return select

    def _on_dev(self, models: Models, train: list[Sentence]) -> TagCounts:
        if not self.dev:
            raise InputError("The corpus is too small for a dev part, which self-training needs.")
        return self.task.counts(self.dev, models.predict_dev(train), self.rule)


def _round(dev: TagCounts, chosen: Selection, right: float | None) -> Round:
    by_direction = {name: dev.at(name).value() for name in dev.places.switches}
    sizes = len(chosen.labelled), [len(sentence.tokens) for sentence in chosen.batch]
    return Round(dev.headline().value(), by_direction, chosen.direction, *sizes, right)


def kept_round(dev: Sequence[float | None]) -> int:
    """The last round before the overall dev score first falls, as in the paper. It may be 0."""
    for number in range(1, len(dev)):
        if (dev[number] or 0) < (dev[number - 1] or 0):
            return number - 1
    return len(dev) - 1
