"""How often each 95% interval holds the true value, in a seeded simulation.

    python benchmarks/interval_coverage.py [TRIALS]

Test sets are drawn from a large population, whose own scores are the truth. Tags follow Zipf's law,
rare ones are harder, and errors cluster in sentences and conversations. A second table lifts the
minimum of units, to show what it guards against.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import getitem
from statistics import fmean, median
from unittest.mock import patch

import numpy as np

from cscore import Sentence
from cscore.evaluation.counts import Figures
from cscore.evaluation.intervals import summarize
from cscore.evaluation.scores import Scores
from cscore.evaluation.tag_analyses import tag_figures
from cscore.evaluation.tags import TagCounts, slices_for

TAGS = 15
# A gold sentence and two models' tags, for each sentence of a resampling unit.
Unit = list[tuple[Sentence, list[str], list[str]]]


@dataclass(frozen=True)
class Setting:
    """`sentences` is a unit's typical size, and `skill` the log-odds of the commonest tag."""

    task: str
    units: int
    sentences: int = 1
    skill: float = 3.0


SETTINGS = {
    "10 sentences": Setting("pos", 10),
    "40 sentences, hardly an error": Setting("pos", 40, skill=7),
    "300 sentences": Setting("pos", 300),
    "11 conversations": Setting("pos", 11, sentences=10),
    "100 sentences, entities": Setting("ner", 100),
}


def simulated_unit(setting: Setting, rng: np.random.Generator) -> Unit:
    shares = 1 / np.arange(1, TAGS + 1) ** 2
    shares /= shares.sum()
    names = [f"T{i}" for i in range(TAGS)]
    if setting.task == "ner":
        names = ["O", "O", *(f"B-{name}" for name in names[2:])]
    count = 1 if setting.sentences == 1 else 1 + int(setting.sentences * rng.lognormal(0, 0.5))
    unit, ease = [], rng.normal(0, 0.4)
    for _ in range(count):
        length = 2 + int(rng.gamma(3, 3))
        switched = rng.random(length) < 0.15
        language = np.cumsum(switched) + rng.integers(2)
        gold, *wrong = rng.choice(TAGS, (3, length), p=shares)
        log_odds = setting.skill + ease + rng.normal(0, 0.6) - 0.25 * gold - 0.5 * switched
        a, other = (
            np.where(rng.logistic(size=length) < log_odds + gain, gold, tags)
            for gain, tags in zip((0, 0.5), wrong, strict=True)
        )
        b = np.where(rng.random(length) < 0.3, other, a)
        truth, *tags = ([names[i] for i in row] for row in (gold, a, b))
        sentence = Sentence("", ("w",) * length, tuple(("en", "hi")[i % 2] for i in language))
        unit.append((sentence.with_labels(setting.task, truth), *tags))
    return unit


def population_of(setting: Setting, sentences: int) -> list[Unit]:
    rng = np.random.default_rng(13)
    return [simulated_unit(setting, rng) for _ in range(sentences // setting.sentences)]


def samples(population: list[Unit], units: int, trials: int) -> Iterator[list[Unit]]:
    for picks in np.random.default_rng(14).integers(len(population), size=(trials, units)):
        yield [population[i] for i in picks]


def counted(units: list[Unit], task: str) -> list[Figures]:
    """The figures of each model."""
    gold, *models = zip(*(row for unit in units for row in unit), strict=True)
    groups = [number for number, unit in enumerate(units) for _ in unit]
    places, truth = slices_for(gold, "adjacent", groups=groups), [s.labels(task) for s in gold]
    counts = (TagCounts(truth, tags, places, entities=task == "ner") for tags in models)
    return [tag_figures(of_model, full=True) for of_model in counts]


def figures(a: Figures, task: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each figure's kind, and its path in a scores object."""
    lead = "f1" if task == "ner" else "accuracy"
    for path in [("overall",), *(("switch", where) for where in list(a.tree["switch"])[:1])]:
        place = " at a switch" * (path[0] == "switch")
        yield f"Headline{place}", (*path, lead)
        if task != "ner":
            yield f"Macro-F1{place}", (*path, "f1")
    for key in ("gap", "penalty"):
        yield from ((f"`{key}`", (key, name, lead)) for name in list(a.tree[key])[:1])
    for tag, part in list(a.tree["by_tag"]["overall"].items())[::2]:
        kind = "`by_tag`" + ", under 20 items" * (part["n"] < 20)
        yield from ((kind, ("by_tag", "overall", tag, name)) for name in sorted({lead, "f1"}))


def true_value(truth: Scores, sample: Figures, kind: str, path: tuple[str, ...]) -> float:
    """For macro-F1, the mean true F1 of the labels that the sample has."""
    if not kind.startswith("Macro-F1"):
        return reduce(getitem, path, truth)
    return fmean(truth["by_tag"][path[-2]][tag]["f1"] for tag in sample.tree["by_tag"][path[-2]])


def interval(
    path: tuple[str, ...], estimated: Figures, minus: Figures | None = None
) -> list[float] | None:
    one, other = (
        t and replace(t, tree={"": reduce(getitem, path, t.tree)}) for t in (estimated, minus)
    )
    return summarize(one, minus=other)["_ci"]


def coverage(setting: Setting, trials: int, sentences: int = 6000) -> dict[str, list[bool]]:
    """For each kind of figure, whether each interval that was given held the true value."""
    population, covered = population_of(setting, sentences), defaultdict(list)
    truths = [summarize(model, resamples=0) for model in counted(population, setting.task)]
    for units in samples(population, setting.units, trials):
        a, b = counted(units, setting.task)
        for kind, path in figures(a, setting.task):
            first, second = (true_value(truth, a, kind, path) for truth in truths)
            found = {kind: (interval(path, a), first)}
            if path[0] != "by_tag":
                found[f"{kind}, paired"] = interval(path, b, a), second - first
            for name, (ends, true) in found.items():
                if ends:
                    covered[name].append(ends[0] <= true <= ends[1])
    return covered


def few_units(trials: int) -> Iterator[str]:
    """Accuracy's coverage and median width in points, from a few conversations."""
    population, path = population_of(Setting("pos", 0, sentences=10), 6000), ("overall", "accuracy")
    true = summarize(counted(population, "pos")[0].brief(), resamples=0)["overall"]["accuracy"]
    for count in (2, 3, 4, 6, 11):
        with patch("cscore.evaluation.intervals.MIN_UNITS", 1.01):
            drawn = samples(population, count, trials)
            found = [interval(path, counted(units, "pos")[0].brief()) for units in drawn]
        covered = fmean(low <= true <= high for low, high in found)
        width = median(high - low for low, high in found)
        yield f"| {count} | {100 * covered:.0f} | {100 * width:.0f} |"


def main(trials: int = 200) -> None:
    columns = [coverage(setting, trials) for setting in SETTINGS.values()]
    print(f"| | {' | '.join(SETTINGS)} |\n|{'---|' * (len(SETTINGS) + 1)}")
    for kind in dict.fromkeys(kind for column in reversed(columns) for kind in column):
        cells = (f"{100 * fmean(c[kind]):.0f}" if len(c[kind]) >= 50 else "" for c in columns)
        print(f"| {kind} | {' | '.join(cells)} |")
    print("\n| Conversations | Coverage | Width |\n|---|---|---|", *few_units(trials), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
