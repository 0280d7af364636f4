"""The one figure that training may look at on dev: entity F1 for NER, otherwise accuracy.

Training stages depend on this module and not on the full scorer, so that a new analysis
retrains nothing.
"""

from collections.abc import Sequence

from cscore.corpus.records import Sentence, TagTask
from cscore.scoring.entities import at_switches, entities
from cscore.switching.switch_points import DEFAULT_RULE, SwitchRule, switch_points


def headline_name(task: str) -> str:
    return "f1" if task == "ner" else "accuracy"


def headline(
    gold: Sequence[Sentence],
    predicted: Sequence[Sequence[str]],
    task: TagTask,
    *,
    direction: str | None = None,
    rule: SwitchRule = DEFAULT_RULE,
) -> float | None:
    """The figure over all tokens or at one direction's switches; None with nothing to score."""
    correct = total = 0
    for sentence, tags in zip(gold, predicted, strict=True):
        truth = sentence.labels(task)
        points = [p for p in switch_points(sentence.lang or (), rule) if p.direction == direction]
        if task == "ner":
            wanted, found = entities(truth), entities(tags)
            if direction:
                wanted, found = at_switches(wanted, points), at_switches(found, points)
            correct += 2 * len(wanted & found)
            total += len(wanted) + len(found)
        else:
            scored = [point.index for point in points] if direction else range(len(truth))
            correct += sum(truth[i] == tags[i] for i in scored)
            total += len(scored)
    return correct / total if total else None
