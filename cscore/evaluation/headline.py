"""The figures that training may look at on dev: entity F1 for NER, otherwise accuracy.

Training stages depend on this module and not on the full scorer, so that a new analysis
retrains nothing.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from cscore.data.records import Sentence, TagTask
from cscore.evaluation.entities import at_switches, entities
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule, switch_points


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


def penalty(
    gold: Sequence[Sentence],
    predicted: Sequence[Sequence[str]],
    task: TagTask,
    *,
    direction: str,
    rule: SwitchRule = DEFAULT_RULE,
) -> float | None:
    """The switch penalty of docs/scoring.md, for one direction. Tests hold the two equal."""
    at: list[tuple[str, bool]] = []
    away: dict[str, list[bool]] = defaultdict(list)
    for sentence, tags in zip(gold, predicted, strict=True):
        truth, points = sentence.labels(task), switch_points(sentence.lang or (), rule)
        if task == "ner":
            # F1 is the share of gold and predicted entities that the other side has too.
            wanted, found = entities(truth), entities(tags)
            for side in (wanted, found):
                away[""] += [e in wanted & found for e in side - at_switches(side, points)]
                own = at_switches(side, [p for p in points if p.direction == direction])
                at += [("", entity in wanted & found) for entity in own]
            continue
        switched = {point.index: point.direction for point in points}
        for i, language in enumerate(sentence.lang or ()):
            if switched.get(i) == direction:
                at.append((truth[i], truth[i] == tags[i]))
            elif i not in switched and direction.endswith(f">{language}"):
                away[truth[i]].append(truth[i] == tags[i])
    expected = {tag: mean(rights) for tag, rights in away.items() if rights}
    losses = [expected[tag] - right for tag, right in at if tag in expected]
    return float(mean(losses)) if losses else None
