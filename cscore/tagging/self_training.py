"""Switch-point biased self-training: Algorithm 1 and section 4 of Chopra et al."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cscore.corpus.records import Sentence, TagTask
from cscore.errors import InputError
from cscore.scoring.headline import headline
from cscore.switching.switch_points import SwitchRule, count_switches, leans
from cscore.tagging.settings import Recipe
from cscore.tagging.tagger import Tagger, annotate, tags_of


@dataclass(frozen=True)
class Round:
    """`seeds` labelled sentences taught the annotator, which labelled `added` pool sentences."""

    dev: float | None
    direction: str | None = None
    seeds: int = 0
    added: int = 0


@dataclass(frozen=True)
class Lesson:
    """What one round's annotator learns from, and what it then labels."""

    direction: str | None
    seeds: list[Sentence]
    batch: list[Sentence]


# From the round's number, the end-task model and what is left of the pool.
Choice = Callable[[int, Tagger, list[Sentence]], Lesson]


@dataclass(frozen=True)
class SelfTraining:
    fit: Callable[[list[Sentence]], Tagger]
    labelled: list[Sentence]
    dev: list[Sentence]
    pool: list[Sentence]
    task: TagTask
    recipe: Recipe
    rule: SwitchRule
    seed: int

    def run(self, model: Tagger, choose: Choice) -> Iterator[tuple[Round, Tagger]]:
        """Yield round 0 with the given end-task model, then each round with its new one."""
        pool, added = self.pool, list[Sentence]()
        yield Round(self._dev_score(model)), model
        for number in range(1, self.recipe.rounds + 1):
            lesson = choose(number, model, pool)
            if lesson.batch:
                annotator = self.fit(lesson.seeds + added)
                added += annotate(annotator, lesson.batch)
                model = self.fit(self.labelled + added)
                used = set(lesson.batch)
                pool = [sentence for sentence in pool if sentence not in used]
            sizes = len(lesson.seeds), len(lesson.batch)
            yield Round(self._dev_score(model), lesson.direction, *sizes), model

    def biased(self) -> Choice:
        """The paper's choice: sentences that lean in the direction that is weakest on dev."""
        rng = random.Random(self.seed)

        def choose(_number: int, model: Tagger, pool: list[Sentence]) -> Lesson:
            direction = self._weakest_direction(model)
            seeds, leaning = (self._leaning(part, direction) for part in (self.labelled, pool))
            size = min(self.recipe.sentences, len(leaning)) if seeds else 0
            return Lesson(direction, seeds, rng.sample(leaning, size))

        return choose

    def at_random(self, like: Sequence[Round]) -> Choice:
        """The paper's control: as many sentences as in each biased round, drawn blindly."""
        rng = random.Random(self.seed)

        def choose(number: int, _model: Tagger, pool: list[Sentence]) -> Lesson:
            seeds = rng.sample(self.labelled, like[number].seeds)
            return Lesson(None, seeds, rng.sample(pool, min(like[number].added, len(pool))))

        return choose

    def _weakest_direction(self, model: Tagger) -> str:
        tags = tags_of(model, self.dev)
        scores = {
            direction: headline(self.dev, tags, self.task, direction=direction, rule=self.rule)
            for direction in count_switches((s.labels("lid") for s in self.dev), self.rule)
        }
        ranked = sorted((score, name) for name, score in scores.items() if score is not None)
        if not ranked:
            raise InputError(
                "The dev data has no switch point to score, so there is no weak direction. "
                "Self-training needs a corpus that mixes languages."
            )
        return ranked[0][1]

    def _leaning(self, sentences: Sequence[Sentence], direction: str) -> list[Sentence]:
        return [s for s in sentences if leans(s.labels("lid"), direction, self.rule)]

    def _dev_score(self, model: Tagger) -> float | None:
        return headline(self.dev, tags_of(model, self.dev), self.task)


def kept_round(rounds: Sequence[Round]) -> int:
    """The paper stops before the overall dev score first falls. That may be at round 0."""
    for number in range(1, len(rounds)):
        if (rounds[number].dev or 0) < (rounds[number - 1].dev or 0):
            return number - 1
    return len(rounds) - 1
