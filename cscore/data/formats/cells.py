"""A cell's value: as text, as a list, and safe to open in a spreadsheet."""

import ast
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

# As many as a spreadsheet keeps.
MAX_DIGITS = 15
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
FORMULA = re.compile(r"(?!-\d+(?:\.\d+)?(?:e[+-]\d+)?\Z)'*[=+@-].", re.DOTALL)
_NUMBER = re.compile(r"0|-?[1-9][0-9]*|-?(?:0|[1-9][0-9]*)\.[0-9]*[1-9]")
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def as_text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return as_json(value) if isinstance(value, list | tuple | dict) else str(value)


def guarded(cells: Iterable[object]) -> list[str]:
    """The cells as text that is safe to open in a spreadsheet."""
    return [f"'{cell}" if FORMULA.match(cell) else cell for cell in map(as_text, cells)]


def as_number(text: str) -> int | float | None:
    """The number that is spelt exactly so. `007`, `3.10` and long ids are none."""
    if len(text) > MAX_DIGITS or not _NUMBER.fullmatch(text):
        return None
    return float(text) if "." in text else int(text)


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


def is_prose(cells: Iterable[object]) -> bool:
    """Whether most of the filled cells have several words."""
    filled = [cell for cell in cells if cell]
    return sum(isinstance(cell, str) and " " in cell for cell in filled) > len(filled) / 2
