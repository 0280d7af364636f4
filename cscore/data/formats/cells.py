"""Text to rows of cells, and back: for column files, and for CSV and TSV as spreadsheets save."""

import ast
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cscore.errors import InputError
from cscore.files import numbered_lines

# The number of its first line, and its cells. A blank row has none.
Row = tuple[int, list[Any]]
Lines = Iterable[tuple[int, str]]
# A line about the sentence below it: `# key = value`, `# id 7`, `# text: ...`, `meta 7 positive`.
HEADING = re.compile(
    r"# ?[\w.-]+ = |# \w+: [^\t]*$|# (?:sent_)?id \S*\d|#(?:sent_)?id[:=]|meta(\s)\d+(?:\1\S+)?\s*$"
)
_FILLED_TAB = re.compile(r"^(?!# )[^\t\n]*\S *\t[ \t]*\S", re.MULTILINE)
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t]|"")++)"(?![^\t\n])')
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"(?!-\d+(?:\.\d+)?(?:e[+-]\d+)?\Z)'*[=+@-].", re.DOTALL)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?")
# As many as a spreadsheet keeps.
MAX_DIGITS = 15
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def has_tabs(text: str) -> bool:
    return "\t" in text and _FILLED_TAB.search(text) is not None


def column_rows(text: str, path: Path) -> Iterator[Row]:
    """Split at tabs if the file has them, else at spaces. A quote is a token like any other."""
    tabs = has_tabs(text)
    if tabs and path.suffix.lower() != ".conll" and _is_quoted(text):
        yield from csv_rows(numbered_lines(text.removesuffix("\n")), path, "\t", text)
        return
    # Where most rows start with a text, one that starts like a heading is a text too.
    starts = re.findall(r"(?m)^(?!#)([^\t\n]*)\t", text[:10_000])
    texts = sum(" " in start.strip() for start in starts) >= len(starts) / 2 > 0
    for number, line in numbered_lines(text.removesuffix("\n")):
        if line[:1] in "#m" and HEADING.match(line) and not (texts and "\t" in line):
            yield number, [line]
        else:
            yield number, kept.split("\t") if tabs and (kept := line.rstrip()) else line.split()


def delimiter_of(text: str) -> str:
    """The one that splits most of the first lines."""
    lines = re.sub(r'"[^"]*"', "", text[:100_000]).split("\n")[:50]
    return max(",;\t|", key=lambda mark: sum(mark in line for line in lines))


def unguarded(rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        yield number, [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells]


def guarded(cells: Iterable[object]) -> list[str]:
    """The cells as text that is safe to open in a spreadsheet."""
    return [f"'{cell}" if _FORMULA.match(cell) else cell for cell in map(as_text, cells)]


def format_csv(rows: Iterable[Sequence[object]]) -> str:
    """A spreadsheet needs the byte-order mark to see UTF-8."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(guarded, rows))
    return f"\ufeff{text.getvalue()}"


def as_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    is_json = isinstance(value, list | tuple | dict)
    return as_json(value) if is_json else str(value)


def as_number(cell: Any) -> Any:
    """The number that a text spells, if it can be held exactly. `007` and long ids stay text."""
    if not isinstance(cell, str):
        return cell
    found = _NUMBER.fullmatch(cell)
    if found and found[1] and (len(cell) <= MAX_DIGITS or repr(float(cell)) == cell):
        return float(cell)
    return int(cell) if found and not found[1] and len(cell) <= MAX_DIGITS else cell or None


def as_list(cell: object) -> list[Any] | None:
    """The list that a cell is, or holds as JSON, Python or NumPy print one."""
    if isinstance(cell, str) and (text := cell.strip())[:1] + text[-1:] in ("[]", "()"):
        with suppress(ValueError, RecursionError):
            return list(json.loads(text))
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if _STRING.sub("", text[1:-1]).strip(", \n"):
                return list(ast.literal_eval(text))
            return [ast.literal_eval(item) for item in _STRING.findall(text)]
    return list(cell) if isinstance(cell, list | tuple) else None


def as_words(cell: object) -> list[Any]:
    """A cell's list, or else its words."""
    return as_text(cell).split() if (items := as_list(cell)) is None else items


def trimmed(cells: list[Any]) -> list[Any]:
    """Without the empty cells at the end. A row of white space is blank."""
    while cells and cells[-1] in ("", None):
        cells.pop()
    return cells if any(map(str.strip, map(as_text, cells))) else []


def _is_quoted(text: str) -> bool:
    """Whether every quote in a tab-separated text is one that a spreadsheet would write."""
    if '"' not in text or '"' in _QUOTED_CELL.sub("", text):
        return False
    cells = _QUOTED_CELL.findall(text)
    return len(cells) > text.count("\t") / 2 or any(re.search('[",;\n]', cell) for cell in cells)


class _Feed(io.TextIOBase):
    """Lines as a file for pandas, whose errors name no line. `quoted` is the last with a quote."""

    def __init__(self, lines: Lines) -> None:
        self._lines, self.quoted = iter(lines), 1

    def __next__(self) -> str:  # type: ignore[override]
        number, line = next(self._lines)
        self.quoted = number if '"' in line else self.quoted
        return f"{line}\n"


def csv_rows(lines: Lines, path: Path, delimiter: str, head: str) -> Iterator[Row]:
    """`head` is the start of the text, which tells how wide a row may be."""
    import pandas

    width = 1 + max(line.count(delimiter) for line in head[:100_000].split("\n")[:50])
    feed, number = _Feed(lines), 1
    try:
        # The C engine would join rows at a stray quote, and say nothing.
        for frame in pandas.read_csv(
            feed,
            sep=delimiter,
            names=range(width + 1),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            engine="python",
            chunksize=2000,
        ):
            for cells in map(trimmed, frame.to_numpy().tolist()):
                yield number, cells
                number += 1 + "".join(cells).count("\n")
    except (pandas.errors.ParserError, csv.Error) as error:
        if str(error).startswith("Expected"):
            raise InputError(f"{path}: {error}. Quote a cell that holds {delimiter!r}.") from error
        raise InputError(
            f"{path}, line {feed.quoted}: a quote is not closed, here or above, or a cell is too "
            f'long ({error}). Quote a cell that holds one, and double it: """" is the token ".'
        ) from error
