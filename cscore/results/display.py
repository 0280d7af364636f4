"""Scores as people read them, in the terminal and on the dashboard."""

from collections.abc import Iterable
from typing import Any, Literal

from cscore.evaluation.bootstrap import MIN_UNITS

Outcome = Literal["better", "worse", "not distinguishable", "no verdict"]
TOO_FEW = "too little data"
TOO_FEW_NOTE = (
    f"With {TOO_FEW} there is no interval and no verdict. A figure needs at least {MIN_UNITS} "
    "sentences, conversations or premises, and more if their sizes differ."
)

# The parts of a scores object that hold the headline figure: a title, and whether it has a sign.
ANALYSES = {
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


def figure_names(task: str) -> dict[str, str]:
    """The figures of a task, headline first, each with the name that says which kind it is."""
    if task == "ner":
        return {"f1": "entity F1", "f1_strict": "strict entity F1", "accuracy": "token accuracy"}
    return {"accuracy": "accuracy", "f1": "macro-F1"}


def tested_on(protocol: dict[str, Any]) -> str:
    if (split := protocol.get("tested_on", "folds")) != "folds":
        return f"{split} split"
    return f"{protocol['folds_run']} of {protocol['folds']} folds"


def with_interval(part: dict[str, Any], name: str, *, signed: bool = False) -> str:
    """A figure of one slice in percent, such as `89.4 (89.0, 89.8)`. A difference gets up to three
    decimals where fewer would hide on which side of zero its interval ends."""
    value, interval = part[name], part[f"{name}_ci"]
    if value is None:
        return "none to score"
    nearest = min((abs(100 * bound) for bound in interval or () if bound), default=1)
    decimals = next((places for places in (1, 2) if round(nearest, places)), 3)
    style = f"+.{decimals}f" if signed else ".1f"
    bounds = ", ".join(f"{100 * bound:{style}}" for bound in interval or ())
    return f"{100 * value:{style}} ({bounds or TOO_FEW})"


def outcome(interval: list[float] | None) -> Outcome:
    """What the interval of a paired difference allows one to say."""
    if not interval:
        return "no verdict"
    return "better" if interval[0] > 0 else "worse" if interval[1] < 0 else "not distinguishable"


def lacks_interval(rows: Iterable[Iterable[str]]) -> bool:
    """Whether a table shows a figure that has no interval, and so needs TOO_FEW_NOTE."""
    return any(TOO_FEW in cell for row in rows for cell in row)
