"""Tables of texts and numbers, for the screen and as CSV, Markdown or LaTeX."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from cscore.data.formats.table import guarded
from cscore.evaluation.intervals import MIN_UNITS
from cscore.evaluation.scores import Estimate, Scores, Slice
from cscore.files import read_yaml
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
_NAMES: dict[str, dict[str, str]] = read_yaml(Path(__file__).with_name("names.yaml"))
_STAGES = {"selftrain": ", self-trained", "transfer": ", transfer"}
Rows = Sequence[Mapping[str, object]]
_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # At the start of a row, these would be read as part of the line break before it.
    "[": "{[}",
    "*": "{*}",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
}
_FITTED = "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%%\n%s}\n"
_ROWS_A_PAGE, _LONG_TEXT, _LINES_A_ROW = 36, 60, 4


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


def corpus_name(corpus: str) -> str:
    return _NAMES["corpora"].get(corpus, corpus)


def model_name(model: str) -> str:
    return _NAMES["models"].get(model, model)


def cell_name(stage: str, cell: str) -> str:
    """A matrix names its cells CORPUS-MODEL, and the user names the others."""
    corpus, _, model = cell.partition("-")
    name = f"{corpus_name(corpus)}: {model_name(model)}" if model else cell
    return name + _STAGES.get(stage, "")


@dataclass(frozen=True)
class Number:
    """A cell that sorts by `value` and reads as `text`. The `best` is bold."""

    value: float | None
    text: str
    interval: Sequence[float] = ()
    best: bool = False

    def __str__(self) -> str:
        return self.text


def number(value: float | None, style: str = ",") -> Number:
    return Number(value, "" if value is None else format(value, style))


def percent(part: Slice | None, name: str, *, signed: bool = False) -> Number:
    """A figure of a slice, with its interval. With no slice the cell is empty."""
    if part is None:
        return number(None)
    value, interval = Estimate.of(part, name)
    text = with_interval(part, name, signed=signed)
    return Number(value and 100 * value, text, [100 * bound for bound in interval or ()])


def cells_of(rows: Rows) -> list[list[str]]:
    """The header, then each row. A cell that a row lacks is empty."""
    columns = _columns(rows)
    return [[*columns], *([*map(str, row)] for row in zip(*columns.values(), strict=True))]


def sortable(rows: Rows) -> Any:
    """A pandas Styler whose columns of numbers hold their values and show their texts."""
    import pandas as pd

    values, formats, styles = {}, {}, {}
    for name, cells in _columns(rows).items():
        texts: dict[float, str] = {}
        values[name] = [_key(c, texts) if isinstance(c, Number) else c for c in cells]
        formats[name] = texts.get if texts else str
        styles[name] = ["font-weight: bold; background-color: #8f76db33" * _best(c) for c in cells]
    return pd.DataFrame(values).style.format(formats).apply(lambda own: styles[own.name])


def as_csv(rows: Rows) -> str:
    """Numbers are bare, with the ends of their intervals in columns of their own."""
    import pandas as pd

    columns: dict[str, Any] = {}
    for name, cells in _columns(rows).items():
        if not isinstance(cells[0], Number):
            columns[name] = guarded(cells)
            continue
        columns[name] = pd.array([_rounded(cell.value) for cell in cells])
        if any(cell.interval for cell in cells):
            ends = zip(*(cell.interval or (None, None) for cell in cells), strict=True)
            columns[f"{name}, low"], columns[f"{name}, high"] = ([*map(_rounded, e)] for e in ends)
    frame = pd.DataFrame(columns).set_axis(guarded(columns), axis="columns")
    # A spreadsheet needs the byte-order mark to see UTF-8.
    return "\ufeff" + str(frame.to_csv(index=False))


def as_markdown(rows: Rows, caption: str = "") -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text)

    table = markdown_of(_marked_up(rows, escaped, "**%s**"))
    return f"{table}\n{escaped(caption)}\n" if caption else table


def markdown_of(cells: list[list[str]]) -> str:
    """From cells that are Markdown already."""
    head, *body = (f"| {' | '.join(' '.join(c.split()) for c in row)} |\n" for row in cells)
    return head + "|---" * len(cells[0]) + "|\n" + "".join(body)


def as_latex(rows: Rows, caption: str = "") -> str:
    """It needs the packages booktabs and graphicx. A table that is wider than the line is shrunk
    to it, and a long one goes on in further floats."""
    import pandas as pd

    def escaped(text: str) -> str:
        return " ".join(text.split()).translate(str.maketrans(_LATEX))

    def side(cells: list[Any]) -> str:
        if isinstance(cells[0], Number):
            return "r"
        return "p{7cm}" if max(map(len, cells)) > _LONG_TEXT else "l"

    sides, floats = "".join(map(side, _columns(rows).values())), []
    head, *body = _marked_up(rows, escaped, r"\textbf{%s}")
    size = _ROWS_A_PAGE // (_LINES_A_ROW if "p" in sides else 1)
    for start in range(0, len(body), size):
        style = pd.DataFrame(body[start : start + size], columns=head).style.hide()
        table = _FITTED % style.to_latex(column_format=sides, hrules=True).rstrip()
        below = f"\\caption{{{escaped(caption)}}}\n" if caption else ""
        floats.append(f"\\begin{{table}}\n\\centering\n{table}{below}\\end{{table}}\n")
    return "".join(floats)


def _marked_up(rows: Rows, escaped: Callable[[str], str], bold: str) -> list[list[str]]:
    columns = _columns(rows)
    lines = [[*columns], *zip(*columns.values(), strict=True)]
    return [[(bold if _best(c) else "%s") % escaped(str(c)) for c in line] for line in lines]


def _columns(rows: Rows) -> dict[str, list[Any]]:
    """Each column as texts, or as Numbers if it has any."""
    columns: dict[str, list[Any]] = {}
    for name in dict.fromkeys(name for row in rows for name in row):
        given = (row.get(name) for row in rows)
        cells = [number(c) if isinstance(c, int | float) else c or "" for c in given]
        if any(isinstance(cell, Number) for cell in cells):
            columns[name] = [c if isinstance(c, Number) else Number(None, str(c)) for c in cells]
        else:
            columns[name] = [*map(str, cells)]
    return columns


def _rounded(value: float | None) -> float | None:
    """To significant digits, since a learning rate has none in its first decimals."""
    return float(f"{value:.6g}") if isinstance(value, float) else value


def _best(cell: object) -> bool:
    return isinstance(cell, Number) and cell.best


def _key(cell: Number, texts: dict[float, str]) -> float:
    """A Styler finds a text by its value, so equal values with other texts move a hair apart."""
    key = -math.inf if cell.value is None else float(cell.value)
    while texts.setdefault(key, cell.text) != cell.text:
        key = math.nextafter(key, math.inf)
    return key
