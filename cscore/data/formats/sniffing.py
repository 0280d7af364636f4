"""What a text holds, where its file's name does not say."""

import re
from collections.abc import Iterator
from statistics import mode

from cscore.data.formats.cells import HEADING, Lines, Row
from cscore.data.formats.layout import layer_of
from cscore.data.formats.names import Naming
from cscore.data.formats.table import CONTENT, HEADER_WITHIN, header_roles, is_prose

HEAD_CHARACTERS = 20_000


def has_csv_header(text: str) -> bool:
    """CSV also comes named .tsv or .txt, and on standard input."""
    lines = _first_lines(text)
    for i, line in enumerate(lines[:HEADER_WITHIN]):
        roles = header_roles(re.split("[,;]", line), Naming())
        # A sentence of raw text may use such words too.
        plainly = len(set(roles) - {None}) > 1 or (i == 0 and not re.search("[,;] |\t", line))
        if len(roles) > 1 and plainly and CONTENT & set(roles):
            return any(re.search('[,;"]', row) for row in lines[i + 1 : i + 2])
    return False


def is_text_column(text: str) -> bool:
    """A spreadsheet that parts cells with semicolons leaves the commas of a lone column bare."""
    header = text[:1000].lstrip().partition("\n")[0]
    lone = Naming().role(header) == "text" and not re.search("[,;\t|]", header)
    return lone and "\t" not in text[:5000] and not has_csv_header(text)


def is_columns(text: str) -> bool:
    """Whether most lines are a word and its labels, or each has a text among other cells."""
    lines = _first_lines(text)
    rows = [[cell.strip() for cell in line.rstrip().split("\t")] for line in lines]
    if sum(len(row) > 1 and " " not in row[0] + row[-1] for row in rows) > len(rows) / 2:
        return True
    if len(rows) > 1 and sum("\t" in line for line in lines) > 0.9 * len(lines):
        width = mode(map(len, rows))
        columns = zip(*(row for row in rows if len(row) == width), strict=True)
        return sum(map(is_prose, columns)) == 1 or "text" in header_roles(rows[0], Naming())
    return _are_labelled([line.split() for line in lines])


def inline_labels(text: str) -> tuple[str, int] | None:
    """The sign before each label and their number, in a text of words like `ghar/hi/NOUN`."""
    words = [word for line in _first_lines(text) for word in line.split()]
    for sign in "/_|\\":
        count = mode([word.count(sign) for word in words] or [0])
        if count and _are_labelled([word.rsplit(sign, count) for word in words]):
            return sign, count
    return None


def inline_rows(lines: Lines, sign: str, count: int) -> Iterator[Row]:
    for number, line in lines:
        words = [line] if HEADING.match(line) else line.split()
        yield from ((number, word.rsplit(sign, count)) for word in words)
        yield number, []


def _are_labelled(rows: list[list[str]]) -> bool:
    """Whether nearly all are a word and as many labels, one kind of which is plain to see."""
    width = mode([*map(len, rows)] or [0])
    regular = [row for row in rows if len(row) == width]
    if len(regular) < max(4, 0.9 * len(rows)):
        return False
    words, *columns = zip(*regular, strict=True)
    shouted = all(word == word.upper() and not word.isdecimal() for word in words)
    for labels in (labels for labels in columns if len(set(labels)) < len(set(words))):
        capitals = sum(bool(re.fullmatch(r"[A-Z][A-Z_$]*", label)) for label in labels)
        if (capitals > 0.7 * len(labels) and not shouted) or (
            len(set(labels)) > 1 and layer_of(labels, {})
        ):
            return True
    return False


def _first_lines(text: str) -> list[str]:
    lines = text[:HEAD_CHARACTERS].split("\n")
    return [x for x in lines if x.strip() and not (x.startswith("# ") or HEADING.match(x))]
