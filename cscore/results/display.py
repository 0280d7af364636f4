"""Scores as people read them, in the terminal and on the dashboard."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from cscore.evaluation.bootstrap import MIN_UNITS
from cscore.evaluation.scores import Estimate, Scores, Slice
from cscore.results.schema import Protocol
from cscore.tasks.task import Task

Outcome = Literal["better", "worse", "not distinguishable", "no verdict"]
TOO_FEW = "too little data"
TOO_FEW_NOTE = (
    f"With {TOO_FEW} there is no interval and no verdict. A figure needs at least {MIN_UNITS} "
    "sentences, conversations or premises, and more if their sizes differ."
)

# The parts of a scores object that hold the headline figure: a title, and whether it has a sign.
_ANALYSES = {
    "gap": ("switch gap", True),
    "penalty": ("penalty of switching to", True),
    "by_language": ("language", False),
    "by_distance": ("tokens from a switch", False),
    "by_mixing": ("mixing of the sentence", False),
    "by_vocabulary": ("words", False),
    "by_length": ("words in the premise", False),
    "by_turns": ("turns", False),
    "by_speakers": ("speakers", False),
    "by_negation": ("negation in the hypothesis", False),
}


def tested_on(protocol: Protocol) -> str:
    if "limit" in protocol:
        return f"first {protocol['limit']:,} items"
    if (split := protocol.get("tested_on", "folds")) != "folds":
        return f"{split} split"
    return f"{protocol['folds_run']} of {protocol['folds']} folds"


def figures_at(scores: Scores, where: str, task: Task) -> dict[str, str]:
    """The titles of the figures that mean something on a slice. Where all gold tokens have one
    label, as language ids do at a switch, macro-F1 does not, though older results hold one."""
    gold_labels = scores.get("confusion", {}).get(where, {})
    if where != "overall" and task.name != "ner" and (task.name == "lid" or len(gold_labels) == 1):
        return {task.headline: task.figures[task.headline]}
    return dict(task.figures)


def with_interval(part: Slice, name: str, *, signed: bool = False) -> str:
    """A figure of one slice in percent, such as `89.4 (89.0, 89.8)`. A difference gets up to three
    decimals where fewer would hide on which side of zero its interval ends."""
    value, interval = Estimate.of(part, name)
    if value is None:
        return "none to score"
    nearest = min((abs(100 * bound) for bound in interval or () if bound), default=1)
    decimals = next((places for places in (1, 2) if round(nearest, places)), 3)
    style = f"+z.{decimals}f" if signed else "z.1f"
    bounds = ", ".join(f"{100 * bound:{style}}" for bound in interval or ())
    return f"{100 * value:{style}} ({bounds or TOO_FEW})"


def analyses(scores: Scores) -> Iterator[tuple[str, str, Slice, bool]]:
    """Each breakdown's title, with each of its slices by name, and whether that has a sign."""
    tree: Mapping[str, Any] = scores
    for key, (title, signed) in _ANALYSES.items():
        yield from ((title, name, part, signed) for name, part in tree.get(key, {}).items())


def outcome(part: Slice, name: str) -> Outcome:
    """What the interval of a paired difference allows one to say."""
    if not (interval := Estimate.of(part, name).interval):
        return "no verdict"
    return "better" if interval[0] > 0 else "worse" if interval[1] < 0 else "not distinguishable"


def lacks_interval(rows: Iterable[Iterable[str]]) -> bool:
    """Whether a table shows a figure that has no interval, and so needs TOO_FEW_NOTE."""
    return any(TOO_FEW in cell for row in rows for cell in row)
