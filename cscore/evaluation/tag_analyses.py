"""All figures of a tagger's scores object. No model's training depends on this module."""

from typing import Any

import numpy as np

from cscore.evaluation.counts import (
    Figure,
    Figures,
    accuracy,
    by_label,
    confusions,
    has_one_label,
    macro_f1,
    micro_f1,
    without_f1,
)
from cscore.evaluation.tags import DISTANCES, MIXING_DEGREES, TagCounts
from cscore.text.switch_points import reverse

Part = dict[str, Any]
# Many languages have thousands of directions, nearly all too rare to break down further.
DETAILED_DIRECTIONS = 20


def tag_figures(counts: TagCounts, *, full: bool) -> Figures:
    """The figures overall and at each direction and, if `full`, every breakdown."""
    places, tokens = counts.places, counts.tokens
    switch = {where: _slice(counts, where) for where in places.switches}
    tree = {"overall": _slice(counts, "overall"), "switch": switch}
    if not full:
        return Figures(places.units, tree)
    common = sorted(sorted(switch, key=lambda where: -switch[where]["n"])[:DETAILED_DIRECTIONS])
    tree |= {"gap": _gaps(counts, common), "penalty": _penalties(counts), **_breakdowns(counts)}
    tree["by_tag"] = {where: _by_tag(counts, where) for where in ["overall", *common]}
    confusion = {
        where: confusions(tokens.gold[chosen], tokens.predicted[chosen], tokens.labels)
        for where, chosen in tokens.slices.items()
    }
    return Figures(places.units, tree, confusion)


def _slice(counts: TagCounts, where: str) -> Part:
    chosen = counts.tokens.slices[where]
    tokens, size = counts.tokens.counts(chosen), {"n": counts.tokens.size(chosen)}
    right = {"accuracy": Figure(accuracy, (tokens.summed(),))}
    if not counts.entities:
        part = size | right | {"f1": Figure(macro_f1, (tokens,), macro=True)}
        return without_f1(part) if where != "overall" and has_one_label(tokens) else part
    f1 = {
        name: Figure(micro_f1, (items.counts(items.slices[where]).summed(),))
        for name, items in zip(("f1", "f1_strict"), counts.entities, strict=True)
    }
    return size | {"entities": counts.scored.size(counts.scored.slices[where])} | right | f1


def _by_tag(counts: TagCounts, where: str) -> Part:
    items = counts.scored.counts(counts.scored.slices[where])
    parts = by_label(items, counts.scored.labels, precision=where == "overall")
    if where != "overall" and not counts.entities and has_one_label(items):
        return {tag: without_f1(part) for tag, part in parts.items()}
    return parts


def _part(counts: TagCounts, size: int, figure: Figure) -> Part:
    return {"n": size, "f1" if counts.entities else "accuracy": figure}


def _gaps(counts: TagCounts, directions: list[str]) -> Part:
    gaps, scored = {}, counts.scored
    for forth in sorted({min(where, reverse(where)) for where in directions}):
        if {forth, back := reverse(forth)} <= scored.slices.keys():
            size = scored.size(scored.slices[forth]) + scored.size(scored.slices[back])
            gap = counts.at(forth).minus(counts.at(back))
            gaps[f"{forth} minus {back}"] = _part(counts, size, gap)
    return gaps


def _penalties(counts: TagCounts) -> Part:
    return {
        code: _part(counts, counts.scored.size(counts.scored.at(into)), counts.penalty(into))
        for code in counts.places.languages
        if (into := [where for where in counts.places.switches if where.endswith(f">{code}")])
    }


def _breakdowns(counts: TagCounts) -> Part:
    places, scored = counts.places, counts.scored
    distance = np.minimum(places.distance[scored.first], places.distance[scored.last])
    distance[scored.at(places.switches)] = 0
    classes = {
        "by_language": (places.languages, places.language[scored.first]),
        "by_distance": (DISTANCES, distance),
        "by_mixing": (list(MIXING_DEGREES), places.mixing[scored.first]),
    }
    if not places.languages:
        classes = {key: ([], values) for key, (_, values) in classes.items()}
    if places.unseen is not None:
        classes["by_vocabulary"] = (["seen", "unseen"], scored.touching(places.unseen) * 1)
    return {
        key: {
            name: _part(counts, scored.size(values == i), counts.headline(values == i))
            for i, name in enumerate(names)
        }
        for key, (names, values) in classes.items()
    }
