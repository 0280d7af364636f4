"""Scores as people read them, in the terminal and on the dashboard."""

from typing import Any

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
    return f"{100 * value:{style}}" + (f" ({bounds})" if bounds else "")
