"""The table that every file is read into: its cells, its header and its rows."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, groupby
from statistics import mode
from typing import Any, Literal, TypeVar

from cscore.data.formats.names import LABEL, SKIP, ReadOptions, origin_and_role, plain, role_of
from cscore.data.stored import as_json
from cscore.errors import InputError, warn

# A spreadsheet keeps this many digits of a number.
MAX_DIGITS = 15
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
FORMULA = re.compile(r"(?!-\d+(?:\.\d+)?(?:e[+-]\d+)?\Z)'*[=+@-].", re.DOTALL)
_NUMBER = re.compile(r"0|-?[1-9][0-9]*|-?(?:0|[1-9][0-9]*)\.[0-9]*[1-9]")
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
# A row's number with its cells, or with its values by name. A blank row has none.
Cells = tuple[int, list[Any]]
Row = tuple[int, dict[str, Any]]
Numbered = TypeVar("Numbered", Cells, Row)
# `objects` are JSON and data sets, `lines` raw text, and a `corpus` has tokenized sentences.
Layout = Literal["columns", "csv", "workbook", "objects", "lines", "corpus"]
# A title and notes may stand above the header.
HEADER_WITHIN = 10
CONTENT = {"token", "text", "premise", "sentence", LABEL}
_ROWS_TO_JUDGE = 2000


def as_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return as_json(value) if isinstance(value, list | tuple | dict) else str(value)


def guarded(cells: Iterable[object]) -> list[str]:
    """The cells as text, with an apostrophe before any that a spreadsheet would run."""
    return [f"'{cell}" if FORMULA.match(cell) else cell for cell in map(as_text, cells)]


def as_number(text: str) -> int | float | None:
    """The number, if it would be written back as the same text. `007` and `3.10` would not."""
    if len(text) > MAX_DIGITS or not _NUMBER.fullmatch(text):
        return None
    return float(text) if "." in text else int(text)


def as_list(cell: object) -> list[Any] | None:
    """The list in a cell, which may be printed as JSON, Python or NumPy print one."""
    if isinstance(cell, str) and (text := cell.strip())[:1] + text[-1:] in ("[]", "()"):
        with suppress(ValueError, RecursionError):
            return list(json.loads(text))
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if _STRING.sub("", text[1:-1]).strip(", \n"):
                return list(ast.literal_eval(text))
            return [ast.literal_eval(item) for item in _STRING.findall(text)]
    return list(cell) if isinstance(cell, list | tuple) else None


def as_words(cell: object) -> list[Any]:
    """The cell's list, or else its words."""
    return as_text(cell).split() if (items := as_list(cell)) is None else items


def trimmed(cells: list[Any]) -> list[Any]:
    """The row without trailing empty cells. A row of white space becomes empty."""
    while cells and cells[-1] in ("", None):
        cells.pop()
    return cells if any(map(str.strip, map(as_text, cells))) else []


def is_prose(cells: Iterable[object]) -> bool:
    """Whether most of the filled cells have several words."""
    filled = [cell for cell in cells if cell]
    return sum(isinstance(cell, str) and " " in cell for cell in filled) > len(filled) / 2


@dataclass(frozen=True)
class Table:
    """A file's rows as dicts by column name.

    `at` starts a message about a row, as in `posts.csv, line`. `header` is the header as written,
    and may be empty. `first` holds the rows from which roles are guessed. `comments` has the
    comment lines above a row, by its number. `arrow` is the Arrow table of a data set.
    """

    at: str
    kind: Layout
    names: list[str]
    header: list[Any]
    first: list[Row]
    rest: Iterable[Row]
    comments: dict[int, list[str]] = field(default_factory=dict)
    arrow: Any = None

    @classmethod
    def of_objects(cls, rows: Iterable[Row], at: str, kind: Layout = "objects") -> "Table":
        first = first_rows(rest := iter(rows))
        names = list(dict.fromkeys(name for _, row in first for name in row))
        return cls(at, kind, names, names, first, rest)

    @classmethod
    def of_cells(
        cls, rows: Iterable[Cells], at: str, options: ReadOptions, kind: Layout
    ) -> "Table":
        """Find the header among the first rows, and name every row's cells by it."""
        first = first_rows(rest := iter(rows))
        filled = [row for row in first if row[1]]
        place = header_position([cells for _, cells in filled], options, kind)
        line, header = (0, []) if place is None else filled[place]
        above = [cells for _, cells in filled[: place or 0] if len(cells) > 1]
        # Column files that were joined have a header below data.
        joined = kind == "columns" and {*map(len, above)} == {len(header)} and len(above) == place
        if not (joined and (len(above) > 1 or above[0][-1].isupper())):
            first = [row for row in first if row[0] > line]
            if any(len(cells) >= len(header) or kind == "columns" for cells in above):
                warn(f"{at} {line}: the rows above this header are left out.")
        # In text, a row that is wider than the header is a fault.
        judged = first if kind == "workbook" else [] if header else filled[:20]
        width = max([len(options.order), *(len(cells) for _, cells in judged)])
        given = ["" if name == SKIP else name for name in options.order]
        names = column_names([as_text(cell) for cell in header] or given, width)
        named = _by_name(chain(first, rest), at, names, header)
        return cls(at, kind, names, header, first_rows(named), named)

    @property
    def source(self) -> str:
        return self.at.rpartition(",")[0]

    @property
    def has_blank_rows(self) -> bool:
        """Whether a blank row stands between two filled ones."""
        return sum(filled for filled, _ in groupby(bool(row) for _, row in self.first)) > 1

    def rows(self) -> Iterator[Row]:
        """All rows. A file's rows can be read only once."""
        return chain(self.first, self.rest)

    def cells(self, name: str | None) -> list[Any]:
        """A column's first cells, with None for an empty one."""
        cells = (row.get(name or "") for _, row in self.first if row)
        return [cell.strip() or None if isinstance(cell, str) else cell for cell in cells]

    def texts(self, name: str | None) -> list[str]:
        return [as_text(cell) for cell in self.cells(name)]

    def values(self, name: str) -> list[str]:
        """A column's first cells, or the items of their lists, as text and without empty ones."""
        lists = (as_list(cell) or [cell] for cell in self.cells(name) if cell not in (None, []))
        return [as_text(value) for values in lists for value in values]


def column_names(header: Sequence[str], width: int = 0) -> list[str]:
    """Unique names for a header. A missing or repeated third name gets `column3`."""
    names: dict[str, None] = {}
    for number, name in enumerate([*header, *[""] * (width - len(header))], start=1):
        while not name or name in names:
            name += f"column{number}"
        names[name] = None
    return list(names)


def header_position(
    rows: Sequence[Sequence[Any]], options: ReadOptions, kind: Layout
) -> int | None:
    """The index of the header among these filled rows, or None if there is none."""
    if options.header and rows:
        return 0
    texts = [[as_text(cell).strip() for cell in row] for row in rows]
    places = range(min(len(texts), HEADER_WITHIN))
    names = set(map(plain, options.named))
    if named := [i for i in places if names and names <= set(map(plain, texts[i]))]:
        return max(named, key=lambda place: len(texts[place]))  # a title may have the name too
    return next((place for place in places if _is_header(texts, place, options, kind)), None)


def _is_header(rows: list[list[str]], place: int, options: ReadOptions, kind: Layout) -> bool:
    """Tell a header from data that holds a column's name, such as `7,nice one,review`."""
    cells, below = rows[place], [row for row in rows[place + 1 :] if row != rows[place]]
    roles = [origin_and_role(cell)[1] for cell in cells]
    known = set(roles) - {None}
    agrees = any(role == role_of(word) for role, word in zip(roles, options.order, strict=False))
    if not known & CONTENT or (options.order and not agrees):
        return False
    columns = [[row[i] for row in below if i < len(row)] for i in range(len(cells))]
    by_role = list(zip(roles, cells, columns, strict=True))
    recurs = any(r not in (None, "token") and c in v and not is_prose(v) for r, c, v in by_role)
    wide = len(cells) >= mode([*map(len, below)] or [0])
    topmost = all(len(row) < len(cells) for row in rows[:place])
    has_texts = any(role == "text" and is_prose(column) for role, _, column in by_role)
    if kind == "columns":
        if len(roles) - roles.count(None) < 2:
            return topmost and wide and has_texts
        is_plain = None not in roles or (wide and bool(known & CONTENT - {LABEL}))
        return is_plain and (len(known) > 2 or not recurs)
    has_number = any(cell.isdecimal() for cell in cells)
    has_post = any(not r and c.count(" ") > 1 and is_prose(v) for r, c, v in by_role)
    if (has_number or has_post) and (recurs or not topmost):
        return False
    if has_post and "text" in known and not has_texts:
        return False
    return len(known) > 1 or (topmost and wide and not recurs)


def first_rows(rows: Iterator[Numbered]) -> list[Numbered]:
    """Take the rows from which the header and the roles are guessed."""
    first, filled = [], 0
    while filled < _ROWS_TO_JUDGE and (row := next(rows, None)):
        first.append(row)
        filled += bool(row[1])
    return first


def _by_name(rows: Iterable[Cells], at: str, names: list[str], header: list[Any]) -> Iterator[Row]:
    for number, cells in rows:
        if len(cells) > len(names) and any(as_text(c).strip() for c in cells[len(names) :]):
            raise InputError(
                f"{at} {number}: {len(cells)} column(s) where {len(names)} were expected. "
                "Correct the line, quote a cell that holds the delimiter, or name every column "
                "with --columns (_ skips one)."
            )
        if cells == header and len(header) > 1:  # files that were joined repeat their header
            cells = []
        yield number, dict(zip(names, cells, strict=False))
