"""Results as people read them: names, cells and rows for the commands, the docs and the pages."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from cscore.evaluation.intervals import MIN_UNITS
from cscore.evaluation.scores import Estimate, Scores, Slice, slices_of
from cscore.files import read_yaml
from cscore.results.schema import Brief, Result, RunProtocol
from cscore.results.tables import Number, Rows, number
from cscore.tasks.task import Task

TOO_FEW = "too little data"
TOO_FEW_NOTE = (
    f"With {TOO_FEW} there is no interval and no verdict. A figure needs at least {MIN_UNITS} "
    "sentences, conversations or premises, and more if their sizes differ."
)
_STAGES = {"selftrain": ", self-trained", "transfer": ", transfer"}
# The title of each breakdown in a scores object. The first two hold differences.
_BREAKDOWNS = {
    "gap": "switch gap",
    "penalty": "penalty of switching to",
    "by_language": "language",
    "by_distance": "tokens from a switch",
    "by_mixing": "mixing of the sentence",
    "by_vocabulary": "words",
    "by_length": "words in the premise",
    "by_turns": "turns",
    "by_speakers": "speakers",
    "by_negation": "negation in the hypothesis",
}


@cache
def _names() -> Any:
    return read_yaml(Path(__file__).with_name("names.yaml"))


def corpus_name(corpus: str) -> str:
    return str(_names()["corpora"].get(corpus, corpus))


def model_name(model: str) -> str:
    return str(_names()["models"].get(model, model))


def cell_name(stage: str, cell: str) -> str:
    """A readable name for a cell called CORPUS-MODEL. Any other name is kept."""
    corpus, _, model = cell.partition("-")
    name = f"{corpus_name(corpus)}: {model_name(model)}" if model else cell
    return name + _STAGES.get(stage, "")


def tested_on(protocol: RunProtocol) -> str:
    if "limit" in protocol:
        return f"first {protocol['limit']:,} items"
    if (split := protocol.get("tested_on", "folds")) != "folds":
        return f"{split} split"
    return f"{protocol['folds_run']} of {protocol['folds']} folds"


def with_interval(part: Slice, name: str, *, signed: bool = False) -> str:
    """A slice's figure in percent, such as `89.4 (89.0, 89.8)`. A difference gets up to three
    decimals where fewer would hide on which side of zero its interval ends."""
    value, interval = Estimate.of(part, name)
    if value is None:
        return "none to score"
    nearest = min((abs(100 * bound) for bound in interval or () if bound), default=1)
    decimals = next((places for places in (1, 2) if round(nearest, places)), 3)
    style = f"+z.{decimals}f" if signed else "z.1f"
    bounds = ", ".join(f"{100 * bound:{style}}" for bound in interval or ())
    return f"{100 * value:{style}} ({bounds or TOO_FEW})"


def outcome(
    part: Slice, name: str
) -> Literal["better", "worse", "not distinguishable", "no verdict"]:
    """The verdict that the interval of a paired difference allows."""
    if not (interval := Estimate.of(part, name).interval):
        return "no verdict"
    return "better" if interval[0] > 0 else "worse" if interval[1] < 0 else "not distinguishable"


def lacks_interval(rows: Rows) -> bool:
    """Whether a table shows a figure without an interval, and so needs TOO_FEW_NOTE."""
    return any(TOO_FEW in str(cell) for row in rows for cell in row.values())


def percent(part: Slice | None, name: str, *, signed: bool = False) -> Number:
    """The cell for a slice's figure and its interval. It is empty if there is no slice."""
    if part is None:
        return number(None)
    value, interval = Estimate.of(part, name)
    text = with_interval(part, name, signed=signed)
    return Number(value and 100 * value, text, [100 * bound for bound in interval or ()])


def figure_cells(part: Slice, task: Task, *, signed: bool = False) -> dict[str, Number]:
    """A cell for each of the task's figures. A slice with one gold label has no macro-F1."""
    lacks_f1 = part.get("f1") is None and part.get(task.headline) is not None
    names = [name for name in task.figures if not (name == "f1" and lacks_f1)]
    return {task.figures[name]: percent(part, name, signed=signed) for name in names}


def dev_and_test(
    result: Brief, where: str = "overall", measure: str | None = None
) -> dict[str, Number]:
    """The dev and test cell of a measure (by default the headline), overall or at a direction."""
    cells = {}
    for split, scores in (("dev", result.dev), ("test", result.scores)):
        part = slices_of(scores).get(where) if scores else None
        cells[split] = percent(part, measure or result.headline)
    if isinstance(result, Result) and result.transfer and cells["dev"].text:
        cells["dev"] = replace(cells["dev"], text=f"{cells['dev']} at source")
    return cells


def breakdowns(
    scores: Scores, headline: str, *, signed: bool = False
) -> Iterator[tuple[str, str, int, Number]]:
    """Each slice of each breakdown: the breakdown's title, and the slice's name, size and cell."""
    tree: Mapping[str, Any] = scores
    for key, title in _BREAKDOWNS.items():
        has_sign = signed or key in ("gap", "penalty")
        for name, part in tree.get(key, {}).items():
            yield title, name, part["n"], percent(part, headline, signed=has_sign)


def confusion_rows(scores: Scores, most: int) -> Rows:
    """The commonest mistakes, as rows of the gold label, the predicted one and their count."""
    confusions = [
        (times, gold, predicted)
        for gold, counts in scores.get("confusion", {}).get("overall", {}).items()
        for predicted, times in counts.items()
        if predicted != gold
    ]
    return [
        {"gold": gold, "predicted": predicted, "times": times}
        for times, gold, predicted in sorted(confusions, reverse=True)[:most]
    ]
