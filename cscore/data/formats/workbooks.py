"""The rows of a workbook's sheet, with numbers and dates as they are."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from cscore.data.formats.cells import Row, trimmed
from cscore.errors import InputError, some
from cscore.files import MAX_FILE_BYTES

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_CELLS = 20_000_000
_ERROR_CELL = re.compile(rb'(<c [^<>]{0,99}) t="e"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')


class WhichSheet(InputError):
    def __init__(self, path: Path, names: list[str]) -> None:
        super().__init__(
            f"{path}: has the sheets {some(names, 12)}. Name one with --columns sheet=NAME."
        )
        self.names = names


def sheet_rows(content: bytes, path: Path, sheet: str | None) -> list[Row]:
    """The rows of the named sheet, or of the only one that holds anything."""
    import pandas
    from python_calamine import CalamineError

    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            archive = zipfile.ZipFile(io.BytesIO(content))
            _check_size(archive, path)
            content = _with_errors_as_text(archive) or content
        with pandas.ExcelFile(io.BytesIO(content), engine="calamine") as file:
            names = file.sheet_names
            if sheet is None and len(names) > 1:
                names = [n for n in names if file.book.get_sheet_by_name(n).height] or names[:1]
            if sheet not in names and (sheet or len(names) != 1):
                raise WhichSheet(path, names)
            options = {"header": None, "dtype": object, "na_filter": False}
            frame = pandas.read_excel(file, sheet or names[0], **options)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, OSError) as error:
        raise InputError(
            f"{path}: cannot be opened as a workbook ({error}). Save it again, without a password."
        ) from error
    rows = ([None if cell == "" else cell for cell in row] for row in frame.to_numpy().tolist())
    return list(enumerate(map(trimmed, rows), start=1))


def _with_errors_as_text(archive: zipfile.ZipFile) -> bytes | None:
    """calamine would read a cell such as #NAME? as empty."""
    parts = {name: archive.read(name) for name in archive.namelist()}
    if not any(b' t="e"' in part for part in parts.values()):
        return None
    with zipfile.ZipFile(content := io.BytesIO(), "w") as copy:
        for name, part in parts.items():
            copy.writestr(name, _ERROR_CELL.sub(rb'\1 t="str"', part))
    return content.getvalue()


def _check_size(archive: zipfile.ZipFile, path: Path) -> None:
    """A sheet takes memory for every cell up to its last, so one far corner counts in full."""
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
