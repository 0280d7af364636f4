"""Switch-point biased self-training: Algorithm 1 and section 4 of Chopra et al."""

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal, Protocol, Self

from pydantic import Field, model_validator

from cscore.data.records import Sentence
from cscore.errors import InputError, some
from cscore.evaluation.tags import TagCounts
from cscore.models.presets import Entries
from cscore.models.teaching import precision, to_learn
from cscore.settings import Settings
from cscore.tasks.tagging import Tagging
from cscore.text.languages import usual_code
from cscore.text.switch_points import SwitchRule, count_switches, leans, reverse

RECIPES: Entries = {
    # The budgets of Table 5 in Chopra et al. `paper` is the one for Hindi POS.
    "paper": {"rounds": 2, "sentences": 400},
    "paper_es_pos": {"rounds": 2, "sentences": 150},
    "paper_hi_ner": {"rounds": 3, "sentences": 100},
    "paper_es_ner": {"rounds": 3, "sentences": 500},
    # A stronger model that has learnt from all the labels teaches once, on many sentences.
    "improved": {"rounds": 1, "sentences": 3000, "selection": "novelty", "annotator_data": "all"}
    | {"annotator": "best"},
    "small": {"rounds": 2, "sentences": 20},
}


class Recipe(Settings):
    """How a model is taught. The defaults are those of Chopra et al.; docs/self-training.md
    describes each setting."""

    rounds: int = Field(default=2, ge=1, le=100)
    sentences: int = Field(default=400, ge=1)
    direction: str = Field(default="worst", pattern=r"^(worst|rarer|penalty|[\w-]+>[\w-]+)$")
    annotator: str | None = Field(default=None, min_length=1)
    annotator_settings: dict[str, Any] = Field(default={})
    annotator_data: Literal["leaning", "all"] = "leaning"
    retrain_annotator: bool = True
    selection: Literal["leaning", "density", "novelty"] = "leaning"
    confidence: float = Field(default=0, ge=0, lt=1)

    @model_validator(mode="after")
    def _settings_have_an_annotator(self) -> Self:
        if self.annotator_settings and not self.annotator:
            raise ValueError("annotator_settings needs an annotator")
        return self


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
    """The record of one round. `labelled` sentences taught the annotator, which labelled pool
    sentences of these `lengths`. `precision` is the share of its trusted tags on dev that are
    right. `dev_by_direction` has the end-task model's dev score at each direction's switches."""

    dev: float | None
    dev_by_direction: dict[str, float | None]
    direction: str | None
    labelled: int
    lengths: list[int]
    precision: float | None


# It takes the round's number, the model's counts on dev, and what is left of the pool.
Selector = Callable[[int, TagCounts, list[Sentence]], Selection]


@dataclass(frozen=True)
class SelfTraining:
    """The self-training loop. An annotator's precision is measured on the first `limit` dev
    sentences."""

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
                new = models.annotate(teaching, chosen.batch)
                added = added + to_learn(new, self.task, recipe.confidence)  # 4
                on_dev = models.annotate(teaching, judged)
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


def chosen_direction(
    method: str, dev: TagCounts, pool: Sequence[Sentence], rule: SwitchRule
) -> str:
    """Pick one of the two directions between dev's main languages, unless `method` names
    another. A stray third language has too few switches to be judged."""
    on_dev = {name: len(ends[1]) for name, ends in dev.places.switches.items()}
    if not on_dev:
        raise InputError(
            "The dev data has no switch point to score, so there is no weak direction. "
            "Self-training needs a corpus that mixes languages."
        )
    if ">" in method:
        method = ">".join(map(usual_code, method.split(">")))
        if method not in on_dev:
            raise InputError(
                f"direction: the dev data has no {method} switch. It has {some(sorted(on_dev))}."
            )
        return method
    commonest = max(sorted(on_dev), key=on_dev.__getitem__)
    pair = sorted({commonest, reverse(commonest)} & set(on_dev))
    strength: Mapping[str, float | None]
    if method == "rarer":
        counts = switches_of(pool, rule)
        strength = {name: counts[name] for name in pair}
    elif method == "penalty":
        costs = {name: dev.penalty([name]).value() for name in pair}
        strength = {name: cost and -cost for name, cost in costs.items()}
    else:
        strength = {name: dev.at(name).value() for name in pair}
    ranked = sorted((figure, name) for name, figure in strength.items() if figure is not None)
    if not ranked:
        raise InputError(
            f"direction: {method} has nothing to score at the dev data's switches. "
            f"Name a direction, such as {commonest}."
        )
    return ranked[0][1]


def switches_of(sentences: Sequence[Sentence], rule: SwitchRule) -> Counter[str]:
    return count_switches((sentence.labels("lid") for sentence in sentences), rule)


def leaning(sentences: Sequence[Sentence], direction: str, rule: SwitchRule) -> list[Sentence]:
    return [s for s in sentences if leans(s.labels("lid"), direction, rule)]


def of_lengths(
    sentences: Sequence[Sentence], lengths: Sequence[int], rng: random.Random
) -> list[Sentence]:
    """For each length, a random sentence of that length, or of the nearest that is left."""
    left, chosen = defaultdict(list), []
    for sentence in rng.sample(sentences, len(sentences)):
        left[len(sentence.tokens)].append(sentence)
    for wanted in lengths[: len(sentences)]:
        _, nearest = min((abs(length - wanted), length) for length in left if left[length])
        chosen.append(left[nearest].pop())
    return chosen


def densest_first(
    sentences: Sequence[Sentence], direction: str, rule: SwitchRule, rng: random.Random
) -> list[Sentence]:
    """The sentences with such a switch, those with the most first. Ties are in random order."""
    counted = [(switches_of([s], rule)[direction], rng.random(), s) for s in sentences]
    return [s for count, _, s in sorted(counted, key=lambda row: row[:2], reverse=True) if count]


def most_novel_first(
    sentences: Sequence[Sentence], seen: Sequence[Sentence], direction: str, rule: SwitchRule
) -> Iterator[Sentence]:
    """The sentences with such a switch, those with the most new words first.

    A word is new if it is in the language switched to, and in neither `seen` nor an earlier
    sentence. It counts as often as `sentences` use it. The sum is divided by the sentence's length,
    which is what labelling it costs.
    """
    language = direction.partition(">")[2]

    def words(sentence: Sentence) -> list[str]:
        pairs = zip(sentence.tokens, sentence.labels("lid"), strict=True)
        return [word.lower() for word, code in pairs if code == language]

    worth = Counter(word for sentence in sentences for word in words(sentence))
    known = {word.lower() for sentence in seen for word in sentence.tokens}

    def rank(place: int) -> tuple[float, int]:
        sentence = sentences[place]
        return -sum(worth[w] for w in set(words(sentence)) - known) / len(sentence.tokens), place

    waiting = sorted(rank(i) for i, s in enumerate(sentences) if switches_of([s], rule)[direction])
    while waiting:
        # Ranks only worsen, so one that is still first after an update is the best of all.
        current = rank(waiting[0][1])
        if current == waiting[0]:
            sentence = sentences[heapq.heappop(waiting)[1]]
            known.update(words(sentence))
            yield sentence
        else:
            heapq.heapreplace(waiting, current)
