"""From gold and predicted labels to counts, overall and at each direction's switches."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from cscore.corpus.records import Pair, Sentence, TagTask
from cscore.scoring.counts import Figure, Slice, Tally, accuracy, label_counts, macro_f1, micro_f1
from cscore.scoring.entities import Entity, at_switches, entities
from cscore.switching.switch_points import SwitchPoint, SwitchRule, switch_points

Tags = Sequence[Sequence[str]]
# For each figure, each sentence's gold and predicted entities.
Entities = dict[str, list[tuple[set[Entity], set[Entity]]]]


def tally_tags(gold: Sequence[Sentence], predicted: Tags, task: TagTask, rule: SwitchRule) -> Tally:
    """Switch points come from the gold sentences' language ids. The unit is the sentence."""
    truth = [sentence.labels(task) for sentence in gold]
    found: Entities = {}
    if task == "ner":
        for name, strict in (("f1", False), ("f1_strict", True)):
            found[name] = [
                (entities(wanted, strict=strict), entities(tags, strict=strict))
                for wanted, tags in zip(truth, predicted, strict=True)
            ]
    points = [switch_points(sentence.lang or (), rule) for sentence in gold]
    switch = {}
    for direction in sorted({point.direction for row in points for point in row}):
        own = [[point for point in row if point.direction == direction] for row in points]
        indexes = [[point.index for point in row] for row in own]
        switch[direction] = _slice(truth, predicted, indexes, _at(found, own))
    everything = [range(len(tags)) for tags in truth]
    return Tally(len(gold), _slice(truth, predicted, everything, found), switch)


def tally_pairs(gold: Sequence[Pair], predicted: Sequence[str]) -> Tally:
    """The unit is the premise, because the hypotheses of one premise are not independent."""
    premises: dict[str, int] = {}
    unit_of = [premises.setdefault(pair.premise, len(premises)) for pair in gold]
    counts = label_counts(unit_of, [str(pair.label) for pair in gold], predicted, len(premises))
    figures = {"accuracy": Figure(counts, accuracy), "f1": Figure(counts, macro_f1)}
    return Tally(len(premises), Slice({"n": len(gold)}, figures), {})


def _at(found: Entities, points: list[list[SwitchPoint]]) -> Entities:
    return {
        name: [
            (at_switches(wanted, row), at_switches(got, row))
            for (wanted, got), row in zip(sentences, points, strict=True)
        ]
        for name, sentences in found.items()
    }


def _slice(truth: Tags, predicted: Tags, scored: Sequence[Sequence[int]], found: Entities) -> Slice:
    counts = label_counts(
        [unit for unit, row in enumerate(scored) for _ in row],
        [tags[i] for tags, row in zip(truth, scored, strict=True) for i in row],
        [tags[i] for tags, row in zip(predicted, scored, strict=True) for i in row],
        len(truth),
    )
    sizes = {"n": sum(map(len, scored))}
    figures = {"accuracy": Figure(counts, accuracy), "f1": Figure(counts, macro_f1)}
    for name, sentences in found.items():
        rows = np.array([(len(wanted), len(got), len(wanted & got)) for wanted, got in sentences])
        figures[name] = Figure(sparse.csr_array(rows), micro_f1)
    if found:
        sizes["entities"] = sum(len(wanted) for wanted, _ in found["f1"])
    return Slice(sizes, figures)
