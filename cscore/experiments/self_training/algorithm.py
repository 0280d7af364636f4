"""Switch-point biased self-training: Algorithm 1 and section 4 of Chopra et al."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from cscore.data.records import Sentence, TagTask
from cscore.evaluation.headline import headline
from cscore.experiments.self_training.directions import chosen_direction, switches_of
from cscore.experiments.self_training.recipes import Recipe
from cscore.experiments.self_training.selection import densest_first, leaning, most_novel_first
from cscore.text.switch_points import SwitchRule

Tags = Sequence[Sequence[str]]


class Learner(Protocol):
    """Where the two models are trained."""

    def learn(self, train: list[Sentence]) -> Tags:
        """The dev tags of an end-task model trained on `train`."""

    def label(self, train: list[Sentence], batch: list[Sentence]) -> list[Sentence]:
        """The batch, as an annotator trained on `train` labels it."""


@dataclass(frozen=True)
class Selection:
    """What one round's annotator learns from, and what it then labels."""

    direction: str | None
    seeds: list[Sentence]
    batch: list[Sentence]


@dataclass(frozen=True)
class Round:
    """`seeds` labelled sentences taught the annotator, which labelled `added` pool sentences of
    `words` words. `dev_by_direction` has the dev score at each direction's switches."""

    dev: float | None
    dev_by_direction: dict[str, float | None]
    direction: str | None
    seeds: int
    added: int
    words: int


class Choice(Protocol):
    def __call__(self, number: int, dev_tags: Tags, pool: list[Sentence], /) -> Selection: ...


@dataclass(frozen=True)
class SelfTraining:
    labelled: list[Sentence]
    dev: list[Sentence]
    pool: list[Sentence]
    task: TagTask
    recipe: Recipe
    rule: SwitchRule
    seed: int

    def run(self, school: Learner, choose: Choice) -> Iterator[tuple[Round, list[Sentence]]]:
        """Each round from 0, with its end-task model's training data. The numbers are the
        steps of Algorithm 1."""
        pool, added = self.pool, list[Sentence]()
        tags = school.learn(self.labelled)  # 1
        yield self._round(tags, Selection(None, [], [])), self.labelled
        for number in range(1, self.recipe.rounds + 1):  # 7
            lesson = choose(number, tags, pool)  # 2 and 3
            if lesson.batch:
                teaching = lesson.seeds + (added if self.recipe.retrain_annotator else [])  # 5
                added = added + school.label(teaching, lesson.batch)  # 4
                tags = school.learn(self.labelled + added)  # 6
                used = set(lesson.batch)
                pool = [sentence for sentence in pool if sentence not in used]
            yield self._round(tags, lesson), self.labelled + added

    def biased(self) -> Choice:
        """Sentences that favour the recipe's direction, which is chosen anew each round."""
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

        def choose(_number: int, tags: Tags, pool: list[Sentence]) -> Selection:
            direction = chosen_direction(recipe.direction, self.dev, tags, pool, self.task, rule)
            seeds = self.labelled
            if recipe.annotator_data == "leaning":
                seeds = leaning(seeds, direction, rule)
            batch = list(islice(ranked(pool, direction), recipe.sentences if seeds else 0))
            seen.extend(batch)
            return Selection(direction, seeds, batch)

        return choose

    def blind(self, like: Sequence[Round], *, all_seeds: bool) -> Choice:
        """As many pool sentences as in each biased round, drawn at random. The paper's control
        draws as many seeds too; plain self-training takes them all."""
        pool_rng, seed_rng = random.Random(self.seed), random.Random(self.seed)

        def choose(number: int, _tags: Tags, pool: list[Sentence]) -> Selection:
            seeds = self.labelled
            if not all_seeds and like[number].seeds < len(seeds):
                seeds = seed_rng.sample(seeds, like[number].seeds)
            return Selection(None, seeds, pool_rng.sample(pool, min(like[number].added, len(pool))))

        return choose

    def _round(self, tags: Tags, lesson: Selection) -> Round:
        by_direction = {
            name: headline(self.dev, tags, self.task, direction=name, rule=self.rule)
            for name in sorted(switches_of(self.dev, self.rule))
        }
        words = sum(len(sentence.tokens) for sentence in lesson.batch)
        sizes = len(lesson.seeds), len(lesson.batch), words
        return Round(headline(self.dev, tags, self.task), by_direction, lesson.direction, *sizes)


def kept_round(dev: Sequence[float | None]) -> int:
    """The paper stops before the overall dev score first falls. That may be at round 0."""
    for number in range(1, len(dev)):
        if (dev[number] or 0) < (dev[number - 1] or 0):
            return number - 1
    return len(dev) - 1
