"""Reading and writing a workbook's sheet, with numbers and dates unchanged."""

import datetime
import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from cscore.data.formats.names import ReadOptions
from cscore.data.formats.table import MAX_DIGITS, Table, as_text, header_position, trimmed
from cscore.errors import InputError, some, warn
from cscore.files import MAX_FILE_BYTES

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_CELLS = 20_000_000
_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARACTERS = 1_048_576, 16_384, 32_767
_ERROR_CELL = re.compile(rb'(<c [^<>]{0,99}) t="e"')
_BARE_FORMULA = re.compile(
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>([^<]*)</f>)(?:<v ?/>|<v></v>)?</c>'
)
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')
_DATES = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


class WhichSheet(InputError):
    def __init__(self, path: Path, names: list[str]) -> None:
        super().__init__(
            f"{path}: has the sheets {some(names, 12)}. Name one with --columns sheet=NAME."
        )
        self.names = names


def sheet_table(content: bytes, path: Path, options: ReadOptions) -> Table:
    """The sheet that is named, or else the only one that can be meant."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            archive = zipfile.ZipFile(io.BytesIO(content))
            _check_size(archive, path)
            content = _with_errors_as_text(archive, path) or content
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = book.sheet_names if options.sheet else _likely_sheets(book, options)
        if options.sheet not in names and (options.sheet or len(names) != 1):
            raise WhichSheet(path, names)
        rows = book.get_sheet_by_name(options.sheet or names[0]).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, OSError) as error:
        raise InputError(
            f"{path}: cannot be opened as a workbook ({error}). Save it again, without a password."
        ) from error
    timed = {i for row in rows for i, cell in enumerate(row) if type(cell) is datetime.datetime}
    cells = (trimmed([_value(cell, i in timed) for i, cell in enumerate(row)]) for row in rows)
    return Table.of_cells(enumerate(cells, start=1), f"{path}, row", options, "workbook")


def _likely_sheets(book: Any, options: ReadOptions) -> list[str]:
    """Leave out sheets of notes, which have no header and are short or have one column."""
    if len(book.sheet_names) == 1:
        return list(book.sheet_names)
    sheets = {name: book.get_sheet_by_name(name) for name in book.sheet_names}
    sheets = {name: sheet for name, sheet in sheets.items() if sheet.height}
    headed = []
    for name, sheet in sheets.items():
        rows = [*filter(None, map(trimmed, sheet.to_python(nrows=50)))]
        headed += [name] if header_position(rows, options, "workbook") is not None else []
    if len(headed) == 1:
        height = sheets[headed[0]].height
        if options.named or not any(s.height > height and s.width > 1 for s in sheets.values()):
            return headed
    return list(sheets) or book.sheet_names[:1]


def _value(cell: Any, has_times: bool) -> Any:
    """calamine gives every number as a float, and midnight as a date."""
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**63:
        return int(cell)
    if type(cell) is datetime.date and has_times:
        return datetime.datetime.combine(cell, datetime.time())
    return None if cell == "" else cell


def _with_errors_as_text(archive: zipfile.ZipFile, path: Path) -> bytes | None:
    """Rewrite errors such as #NAME? and formulas without a value, which calamine reads as empty."""
    parts = {name: archive.read(name) for name in archive.namelist()}
    if not any(b' t="e"' in part or b"<f>" in part for part in parts.values()):
        return None
    with zipfile.ZipFile(content := io.BytesIO(), "w") as copy:
        for name, part in parts.items():
            if found := _BARE_FORMULA.search(part):
                warn(
                    f"{path}: the formula in {found[1][3:-1].decode()} has no stored value, so it "
                    "is read as text. Open and save the workbook to get its value."
                )
            part = _BARE_FORMULA.sub(rb'<c \1 t="str"><v>=\2</v></c>', part)
            copy.writestr(name, _ERROR_CELL.sub(rb'\1 t="str"', part))
    return content.getvalue()


def _check_size(archive: zipfile.ZipFile, path: Path) -> None:
    """Refuse a huge workbook. A sheet takes memory for every cell up to its last filled one."""
    if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
        raise InputError(
            f"{path}: unpacks to more than {MAX_FILE_BYTES // 10**6} MB. Save it as CSV."
        )
    for part in archive.infolist():
        width = height = 0
        with archive.open(part) as file:
            for cell in _FILLED_CELL.finditer(file.read(part.file_size + 1)):
                column = sum((letter - 64) * 26**i for i, letter in enumerate(cell[1][::-1]))
                width, height = max(width, column), max(height, int(cell[2]))
                if width * height > MAX_CELLS:
                    raise InputError(
                        f"{path}: a sheet spans more than {MAX_CELLS:,} cells, up to "
                        f"{(cell[1] + cell[2]).decode()}. Delete stray cells, or save it as CSV."
                    )


class _Exact(float):
    """XlsxWriter asks for 16 digits, and a float may need 17."""

    def __format__(self, _spec: str) -> str:
        return repr(float(self))


def write_workbook(draft: Path, rows: Iterable[Sequence[Any]], path: Path) -> None:
    """The first row is the header. A value that a workbook would change is written as text."""
    from xlsxwriter import Workbook

    options = {"constant_memory": True, "tmpdir": draft.parent, "use_zip64": True}
    with Workbook(draft, options) as book:
        sheet, header = book.add_worksheet(), list[str]()
        sheet.freeze_panes(1, 0)
        styles = {kind: book.add_format({"num_format": style}) for kind, style in _DATES.items()}
        for i, row in enumerate(rows):
            header = header or [*map(as_text, row)]
            if i >= _MAX_ROWS or len(row) > _MAX_COLUMNS:
                raise InputError(
                    f"{path}: a workbook holds at most {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} "
                    "columns. Write .csv or .parquet."
                )
            for j, cell in enumerate(row):
                if cell is None or cell == "" or cell != cell:
                    continue
                if isinstance(cell, bool):
                    sheet.write_boolean(i, j, cell)
                elif _is_exact_number(cell):
                    sheet.write_number(i, j, cell if isinstance(cell, int) else _Exact(cell))
                elif _is_exact_time(cell):
                    style = next(styles[kind] for kind in styles if isinstance(cell, kind))
                    sheet.write_datetime(i, j, cell, style)
                elif len(text := _short_text(cell)) > _MAX_CHARACTERS:
                    raise InputError(
                        f"{path}, row {i + 1}, column {header[j][:40]!r}: a workbook's cell holds "
                        f"at most {_MAX_CHARACTERS:,} characters. Write .csv or .parquet."
                    )
                elif text.startswith("<r>") and text.endswith("</r>"):  # taken for raw XML
                    sheet.write_rich_string(i, j, text[:1], text[1:2], text[2:])
                else:
                    sheet.write_string(i, j, text)


def _is_exact_number(cell: object) -> bool:
    if isinstance(cell, int | Decimal):
        return len(Decimal(cell).as_tuple().digits) <= MAX_DIGITS and math.isfinite(cell)
    return isinstance(cell, float) and math.isfinite(cell)


def _is_exact_time(cell: Any) -> bool:
    """Whether a workbook can hold it: with no time zone or microseconds, and after February
    1900."""
    if not isinstance(cell, tuple(_DATES)) or getattr(cell, "tzinfo", None):
        return False
    parts = ("microsecond", "microseconds", "nanosecond", "nanoseconds")
    is_finer = any(getattr(cell, part, 0) % 1000 for part in parts)
    return not is_finer and (
        not isinstance(cell, datetime.date) or (cell.year, cell.month) > (1900, 2)
    )


def _short_text(cell: object) -> str:
    """The cell as text. A list of words that is too long as JSON is joined by spaces."""
    text = as_text(cell)
    if len(text) > _MAX_CHARACTERS and isinstance(cell, list):
        spaced = " ".join(map(as_text, cell))
        return spaced if spaced.split() == cell else text
    return text
