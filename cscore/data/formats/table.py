"""The one form that every table takes, whatever held it: named columns, and rows by name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from statistics import mode
from typing import Any, Literal, TypeVar

from cscore.data.formats.cells import HEADING, Row, as_list, as_text
from cscore.data.formats.names import TAG, Naming, origin_and_role
from cscore.errors import InputError, warn

# A row's number and its values. A blank row has none.
Entry = tuple[int, dict[str, Any]]
Kind = Literal["columns", "csv", "workbook", "objects"]
Numbered = TypeVar("Numbered", Row, Entry)
# A title and notes may stand above the header.
HEADER_WITHIN = 10
CONTENT = {"token", "text", "premise", "sentence", TAG}
_ROWS_TO_JUDGE = 2000


@dataclass(frozen=True)
class Table:
    """`at` comes before a row's number in messages. `header` is as written, and may be absent.
    `first` are the rows by which the columns are judged. `comments` has the lines above a row, and
    `types` the Arrow types of a data set."""

    at: str
    kind: Kind
    names: list[str]
    header: list[str]
    first: list[Entry]
    rest: Iterator[Entry]
    comments: dict[int, list[str]] = field(default_factory=dict)
    types: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of_objects(cls, objects: Iterable[Entry], at: str, **more: Any) -> "Table":
        first = _first(rest := iter(objects))
        names = list(dict.fromkeys(name for _, row in first for name in row))
        return cls(at, "objects", names, names, first, rest, **more)

    @classmethod
    def of_rows(cls, rows: Iterable[Row], at: str, naming: Naming, kind: Kind) -> "Table":
        comments: dict[int, list[str]] = {}
        rest = _without_comments(rows, comments) if kind == "columns" else iter(rows)
        first = _first(rest)
        filled = [(n, [as_text(cell).strip() for cell in cells]) for n, cells in first if cells]
        place = _header_position([cells for _, cells in filled], naming, sheet=kind != "columns")
        line, header = (0, []) if place is None else filled[place]
        above = [cells for _, cells in filled[: place or 0]]
        alike = [cells for cells in above if len(cells) == len(header) > 1]
        # Column files that were joined have a header below data.
        joined = (
            kind == "columns"
            and alike == above
            and any(alike[1:] or (c[-1].isupper() for c in alike))
        )
        if header and not joined:
            first = [row for row in first if row[0] > line]
            if alike or (kind == "columns" and any(cells[1:] for cells in above)):
                warn(f"{at} {line}: the rows above this header are left out.")
        widths = [len(cells) for _, cells in (first if kind == "workbook" else [])]
        widths += [len(cells) for _, cells in filled[:20] if not header]
        names = column_names(header, max([len(naming.order), *widths]))
        entries = _entries(chain(first, rest), at, names, header)
        return cls(at, kind, names, header, _first(entries), entries, comments)

    def rows(self) -> Iterator[Entry]:
        """All rows, once."""
        return chain(self.first, self.rest)

    def cells(self, name: str) -> list[Any]:
        """A column's first cells, with None for an empty one."""
        cells = (row.get(name) for _, row in self.first if row)
        return [cell.strip() or None if isinstance(cell, str) else cell for cell in cells]

    def values(self, name: str) -> list[str]:
        """A column's first cells, or the items of their lists, as text and without empty ones."""
        lists = (as_list(cell) or [cell] for cell in self.cells(name) if cell not in (None, []))
        return [as_text(value) for values in lists for value in values]


def column_names(header: Sequence[str], width: int = 0) -> list[str]:
    """The header, with `column3` for a third column whose name is missing or already taken."""
    names: dict[str, None] = {}
    for number, name in enumerate([*header, *[""] * (width - len(header))], start=1):
        while not name or name in names:
            name += f"column{number}"
        names[name] = None
    return list(names)


def header_roles(cells: Iterable[str], naming: Naming) -> list[str | None]:
    return [naming.role(cell) or origin_and_role(cell[:99])[1] for cell in cells]


def is_prose(cells: Iterable[object]) -> bool:
    """Whether most cells have several words."""
    texts = [cell for cell in cells if cell]
    return sum(isinstance(cell, str) and " " in cell for cell in texts) > len(texts) / 2


def _first(rows: Iterator[Numbered]) -> list[Numbered]:
    first, filled = [], 0
    while filled < _ROWS_TO_JUDGE and (row := next(rows, None)):
        first.append(row)
        filled += bool(row[1])
    return first


def _header_position(rows: list[list[str]], naming: Naming, *, sheet: bool) -> int | None:
    """A header names what the rows hold. `word en NOUN` is a token, and `Text` may be a title."""
    for place, cells in enumerate(rows[:HEADER_WITHIN]):
        roles = header_roles(cells, naming)
        if not (named := set(roles) - {None}) & CONTENT:
            continue
        below = [row for row in rows[place + 1 :] if row != cells]
        several = len(roles) - roles.count(None) > 1
        topmost = all(len(row) < len(cells) for row in rows[:place])
        if sheet:
            fits = several or (topmost and len(cells) >= mode([*map(len, below)] or [0]))
        elif any(
            row[i] == cells[i]
            for row in below
            for i in range(1, len(row))
            if roles[i : i + 1] not in ([], [None])
        ):
            fits = False  # `word id` is an Indonesian token where other tokens have `id` too
        elif several or (naming.renamed and named & {*naming.renamed.values()}):
            regular = [*map(len, below[:1])] == [len(cells)]
            fits = None not in roles or (regular and bool(named & CONTENT - {TAG}))
        else:
            at = roles.index("text") if "text" in named else None
            fits = topmost and at is not None and is_prose(r[at] for r in below if len(r) > at)
        if fits:
            return place
    return None


def _entries(rows: Iterable[Row], at: str, names: list[str], header: list[str]) -> Iterator[Entry]:
    repeated = [name.lower() for name in header] if len(header) > 1 else None
    for number, cells in rows:
        if len(cells) > len(names) and any(as_text(c).strip() for c in cells[len(names) :]):
            raise InputError(
                f"{at} {number}: {len(cells)} column(s) where {len(names)} were expected. "
                "Correct the line, quote a cell that holds the delimiter, or give --columns."
            )
        # Files that were joined repeat their header.
        again = repeated and cells and str(cells[-1]).strip().lower() == repeated[-1]
        if again and [str(cell).strip().lower() for cell in cells] == repeated:
            cells = []
        yield number, dict(zip(names, cells, strict=False))


def _without_comments(rows: Iterable[Row], comments: dict[int, list[str]]) -> Iterator[Row]:
    """Hashtags are tokens, so a `#` alone makes no comment. `comments` gets them by the
    number of the row that follows."""
    inside, found = 0, list[str]()
    for number, cells in rows:
        first = cells[0] if cells else ""
        if inside >= 2 and len(cells) > 1 and first > ".":  # most rows
            yield number, cells
            continue
        if first.startswith("-DOCSTART-"):
            cells = []
        elif len(cells) == 1 and (HEADING.match(first) or (inside < 2 and first[:2] == "# ")):
            found.append(first)
            if inside < 2:  # the row before it may be a header
                continue
            cells = []
        if cells and found:
            comments[number], found = found, []
        inside = inside + 1 if cells else 0
        yield number, cells
