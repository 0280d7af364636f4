"""Which switch direction self-training should favour."""

from collections import Counter
from collections.abc import Mapping, Sequence

from cscore.data.records import Sentence
from cscore.errors import InputError, some
from cscore.evaluation.tags import TagCounts
from cscore.text.languages import usual_code
from cscore.text.switch_points import SwitchRule, count_switches, reverse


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
