"""Delimited text: CSV, words like `ghar/hi/NOUN`, and column files with their comment lines."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path
from statistics import mode
from typing import Any
from unicodedata import is_normalized

from cscore.data.formats.names import ReadOptions, origin_and_role, role_of
from cscore.data.formats.table import (
    CONTENT,
    FORMULA,
    HEADER_WITHIN,
    Cells,
    Table,
    as_text,
    first_rows,
    is_prose,
    trimmed,
)
from cscore.data.labels import NOT_FOUND, layer_of
from cscore.data.records import CLASSIFY
from cscore.errors import InputError
from cscore.files import clean_text, numbered_lines, whole_text

# A line about the sentence below it: `# key = value`, `# id 7`, `# text: ...`, `meta 7 positive`.
HEADING = re.compile(
    r"# ?[\w.-]+ = |# \w+: [^\t]*$|# (?:sent_)?id \S*\d|#(?:sent_)?id[:=]|meta(\s)\d+(?:\1\S+)?\s*$"
)
KEY = re.compile(r"[\w.-]+(?: [\w.-]+){0,3}")
SENTENCE_LABEL = "sentence_label"
# Holds the comments that are not `# key = value`, one a line.
_COMMENTS = "comments"
# After a key, it says that the value is a JSON string.
_QUOTED = "_json"
_KEYED = re.compile(rf"#\s*({KEY.pattern})\s*= ?(.*)")
_META = re.compile(r"meta\s+(\d+)\s*(.*)")
_ID = re.compile(r"#\s*(?:sent_)?id(?: *[:=] *| )([^\s=]+)((?:\s+\w+=\S*)*)\s*")
_COLUMN_SUFFIXES = (".conll", ".tsv", ".bio", ".iob")
# No text holds NUL, so it splits no row.
_ONE_COLUMN = "\0"
_FILLED_TAB = re.compile(r"^(?!# )[^\t\n]*\S *\t[ \t]*\S", re.MULTILINE)
_QUOTED_CELL = r'(?<![^\t\n])"(?!\t)((?:[^"{}]|"")++)"(?![^\t\n])'


def delimited_table(
    start: list[str], lines: Iterator[str], path: Path, options: ReadOptions
) -> Table | None:
    """Read CSV, inline tags or a column file, as the lines at its `start` suggest. For raw text,
    return None and leave `lines` unread."""
    head, at, suffix = clean_text("".join(start)), f"{path}, line", path.suffix.lower()
    if delimiter := delimiter_of(head, suffix, suffix == ".tsv" or bool(options.order)):
        return Table.of_cells(delimited_rows(lines, path, delimiter), at, options, "csv")
    comments: dict[int, list[str]] = {}
    if inline := _inline_labels(head):
        rows = _without_comments(_inline_rows(whole_text(lines, path), *inline), comments)
    elif not (_is_columns(head) or _expects_columns(start, head, suffix, options)):
        return None
    elif _has_texts(head):
        rows = _column_rows(whole_text(lines, path), path)
    else:
        rows = _column_rows(whole_text(lines, path), path, commented=True)
        rows = _without_comments(rows, comments)
    return replace(Table.of_cells(rows, at, options, "columns"), comments=comments)


def _expects_columns(start: list[str], head: str, suffix: str, options: ReadOptions) -> bool:
    """Whether the file's ending or the user's options call for columns, and the lines allow it."""
    if not (suffix in _COLUMN_SUFFIXES or options.task or options.order or options.named):
        return False
    if _has_tabs(head) or options.order or any(map(HEADING.match, start)):
        return True
    # Without tabs, a line may be a text or a text's label of several words.
    sizes = {len(line.split()) for line in start} - {0}
    is_prose_file = suffix == ".tsv" and is_prose(start) and len(sizes) > 2
    return not (options.task in (CLASSIFY, "nli") or is_prose_file)


def _csv_rows(lines: Iterable[str], path: Path, delimiter: str) -> Iterator[Cells]:
    # Without `strict`, a stray quote would join rows in silence.
    reader, number = csv.reader(lines, delimiter=delimiter, strict=True), 1
    try:
        for cells in reader:
            if number > 1 or not "".join(cells).startswith("sep="):
                yield number, trimmed(cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}, line {number}: a quote is not closed, or a cell is too long ({error}). "
            'Quote a cell that holds one, and double it: """" is the token ".'
        ) from error


def delimited_rows(lines: Iterable[str], path: Path, delimiter: str) -> Iterator[Cells]:
    """The rows of CSV, without the apostrophes that guard against formulas."""
    if delimiter == "\t":
        rows = _column_rows(whole_text(lines, path), path)
    else:
        rows = _csv_rows(lines, path, delimiter)
    for number, cells in rows:
        yield number, [c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in cells]


def _column_rows(written: str, path: Path, commented: bool = False) -> Iterator[Cells]:
    """Split at tabs if the file has them, else at spaces. A quote is a token like any other."""
    text = clean_text(written)
    tabs = _has_tabs(text)
    if tabs and path.suffix.lower() != ".conll" and _is_quoted(text):
        yield from _csv_rows(io.StringIO(written, newline=""), path, "\t")
        return
    for number, line in numbered_lines(text.removesuffix("\n")):
        if (commented and line[:1] in "#m" and HEADING.match(line)) or line == NOT_FOUND:
            yield number, [line]
        else:
            yield number, trimmed(line.split("\t")) if tabs else line.split()


def _inline_rows(text: str, sign: str, count: int) -> Iterator[Cells]:
    for number, line in numbered_lines(clean_text(text)):
        words = [line] if HEADING.match(line) else line.split()
        yield from ((number, word.rsplit(sign, count)) for word in words)
        yield number, []


def _has_tabs(text: str) -> bool:
    return "\t" in text and _FILLED_TAB.search(text) is not None


def delimiter_of(head: str, suffix: str, is_table: bool) -> str | None:
    """The delimiter if the text is CSV, whatever its ending. `is_table` says that the ending or the
    user has ruled out raw text."""
    lines = _first_lines(re.sub(r'"[^"]*"', "", head))[:50]
    mark = max("\t;,|", key=lambda mark: sum(mark in line for line in lines))
    if _has_csv_header(head):
        return mark
    # A spreadsheet that parts cells with semicolons leaves the commas of a lone column bare.
    first, *others = _first_lines(head) or [""]
    lone = role_of(first) == "text" and "\t" not in head and not re.search("[,;|]", first)
    if lone and (suffix == ".csv" or (suffix == ".tsv" and is_prose(others))):
        return _ONE_COLUMN
    if suffix == ".csv":
        return mark if any(mark in line for line in lines) else ","
    counts = [line.count(mark) for line in lines]
    regular = len(counts) > 1 and all(counts) and counts.count(mode(counts)) >= 0.9 * len(counts)
    return mark if is_table and regular and mark in ",;" and not _has_tabs(head) else None


def _is_columns(head: str) -> bool:
    """Whether most lines are a word and its labels, or each has a text among other cells."""
    lines = _first_lines(head)
    rows = [[cell.strip() for cell in line.rstrip().split("\t")] for line in lines]
    if sum(len(row) > 1 and " " not in row[0] + row[-1] for row in rows) > len(rows) / 2:
        return True
    if len(rows) > 1 and sum("\t" in line for line in lines) > 0.9 * len(lines):
        width = mode(map(len, rows))
        columns = zip(*(row for row in rows if len(row) == width), strict=True)
        return sum(map(is_prose, columns)) == 1 or "text" in map(role_of, rows[0])
    return _are_labelled([line.split() for line in lines])


def _has_texts(head: str) -> bool:
    """Whether each row of a tab-separated file holds a text, so that no line is a comment."""
    rows = [line.split("\t") for line in _first_lines(head)]
    roles = set(map(role_of, rows[0] if rows else ()))
    is_running = "\n\n" not in head.strip()
    texts = [max(row, key=len) if is_running else row[0] for row in rows]
    return _has_tabs(head) and "token" not in roles and ("text" in roles or is_prose(texts))


def _inline_labels(head: str) -> tuple[str, int] | None:
    """The separator and the number of labels, if the words are like `ghar/hi/NOUN`."""
    words = [word for line in _first_lines(head) for word in line.split()]
    for sign in "/_|\\":
        count = mode([word.count(sign) for word in words] or [0])
        if count and _are_labelled([word.rsplit(sign, count) for word in words]):
            return sign, count
    return None


def _has_csv_header(head: str) -> bool:
    lines = _first_lines(head)
    for i, line in enumerate(lines[:HEADER_WITHIN]):
        roles = [origin_and_role(cell)[1] for cell in re.split("[,;]", line)]
        # A sentence of raw text may use such words too.
        plainly = len(set(roles) - {None}) > 1 or (i == 0 and not re.search("[,;] |\t", line))
        if len(roles) > 1 and plainly and CONTENT & set(roles):
            return any(re.search('[,;"]', row) for row in lines[i + 1 : i + 2])
    return False


def _is_quoted(text: str) -> bool:
    """Whether tab-separated text is quoted as by a spreadsheet, and its quotes are not tokens. If
    all lines are equally wide, no cell is taken to hold a tab."""
    if '"' not in text:
        return False
    widths = {line.count("\t") for _, line in numbered_lines(text)} - {0}
    pattern = re.compile(_QUOTED_CELL.format("\t" if len(widths) == 1 else ""))
    cells = pattern.findall(text)
    needed = len(cells) > text.count("\t") / 2 or any(re.search('[",;\t\n]', c) for c in cells)
    return needed and '"' not in pattern.sub("", text)


def _are_labelled(rows: list[list[str]]) -> bool:
    """Whether nearly every row is a word with labels, and one column is clearly labels."""
    width = mode([*map(len, rows)] or [0])
    regular = [row for row in rows if len(row) == width]
    if len(regular) < max(4, 0.9 * len(rows)):
        return False
    words, *columns = zip(*regular, strict=True)
    shouted = all(word == word.upper() and not word.isdecimal() for word in words)
    for labels in (labels for labels in columns if len(set(labels)) < len(set(words))):
        capitals = sum(bool(re.fullmatch(r"[A-Z][A-Z_$]*", label)) for label in labels)
        if capitals > 0.7 * len(labels) and not shouted:
            return True
        if len(set(labels)) > 1 and layer_of(labels, {}):
            return True
    return False


def _first_lines(head: str) -> list[str]:
    lines = head.split("\n")
    return [x for x in lines if x.strip() and not (x.startswith("# ") or HEADING.match(x))]


def _without_comments(rows: Iterator[Cells], comments: dict[int, list[str]]) -> Iterator[Cells]:
    """Move comment lines into `comments`, under the number of the next row. A hashtag is a token,
    and not a comment."""
    head = first_rows(rows)
    bare_ids, inside, found = _has_bare_ids(head), 0, list[str]()
    for number, cells in chain(head, rows):
        first = cells[0] if cells else ""
        if first.startswith("-DOCSTART-"):
            cells = []
        elif len(cells) == 1 and (HEADING.match(first) or (inside < 2 and first[:2] == "# ")):
            found.append(first)
            if inside < 2:  # the row before it may be a header
                continue
            cells = []
        elif len(cells) == 1 and bare_ids and not inside:
            found.append(f"# sent_id = {first.removeprefix('#')}")
            continue
        if cells and found:
            comments[number], found = found, []
        inside = inside + 1 if cells else 0
        yield number, cells


def _has_bare_ids(rows: list[Cells]) -> bool:
    """Whether each sentence starts with its only unlabelled line, such as `#post-1`."""
    blocks = [list(block) for filled, block in groupby((c for _, c in rows), bool) if filled]
    starts = [block[0][0] for block in blocks if len(block[0]) == 1]
    labelled = all(len(cells) > 1 for block in blocks for cells in block[1:])
    several = len(blocks) > 1 or any(start[:1] == "#" for start in starts)
    return labelled and several and len(starts) == len(blocks) < sum(map(len, blocks))


def read_comments(lines: Iterable[str]) -> dict[str, Any]:
    """The values in the comment lines above a sentence, by key."""
    found: dict[str, str] = {}
    others = []
    for line in lines:
        if meta := _META.fullmatch(line.strip()):
            found |= {"sent_id": meta[1]} | ({SENTENCE_LABEL: meta[2]} if meta[2] else {})
        elif "sent_id" not in found and (named := _ID.fullmatch(line)):
            found |= dict(item.split("=", 1) for item in named[2].split()) | {"sent_id": named[1]}
        elif (keyed := _KEYED.fullmatch(line)) and (keyed[1] == "sent_id" or keyed[1] not in found):
            found[keyed[1]] = keyed[2]
        else:
            others.append(line.removeprefix("#").strip())
    for key in [key for key in found if key.endswith(_QUOTED) and found[key][:1] == '"']:
        with suppress(ValueError):
            found[key.removesuffix(_QUOTED)] = json.loads(found[key])
            del found[key]
    return found | {_COMMENTS: "\n".join(others)} if any(others) else found


def comment_lines(values: Mapping[str, Any]) -> list[str]:
    """A `# key = value` line for each value. One that a line cannot hold is written as JSON."""
    texts = {key: text for key, value in values.items() if (text := as_text(value))}
    others = [f"# {line}" for line in texts.pop(_COMMENTS, "").splitlines() if line]
    lines = []
    for key, text in texts.items():
        is_plain = text == " ".join(text.split()) and is_normalized("NFC", text)
        lines.append(f"# {key} = {text}" if is_plain else quoted_comment(key, text))
    return lines + others


def quoted_comment(key: str, text: str) -> str:
    return f"# {key}{_QUOTED} = {json.dumps(text, ensure_ascii=not is_normalized('NFC', text))}"
