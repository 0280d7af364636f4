"""cscore transliterate"""

from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.data.formats.hub import is_dataset
from cscore.data.formats.roles import find_roles
from cscore.data.formats.table import as_text
from cscore.data.reading import read_table
from cscore.data.stored import write_texts
from cscore.data.writing import TABLE_FORMATS, refuse_to_empty, write_table
from cscore.errors import InputError
from cscore.files import STDIN, read_bytes
from cscore.ready.pipeline import load, pair_meant
from cscore.ready.transliteration import Script


def transliterate(
    pair: Annotated[str, typer.Argument(help="hi-en, or a folder with a model of its languages.")],
    file: Annotated[Path, typer.Argument(help="Raw text, a chat, a table, or - for stdin.")],
    to: Annotated[Script, typer.Option(help="Devanagari, or Roman letters as people type them.")],
    out: options.Out = None,
    columns: options.Columns = None,
) -> None:
    """Write the Hindi words in one script. Lines stay lines, and a table gains a column."""
    if pair_meant(pair) not in (None, ("hi", "en")):
        raise InputError(f"{pair} has no transliterator. Only hi-en has one.")
    reading = options.Reader(columns).options()
    content = None if is_dataset(file) else read_bytes(file)
    table = read_table(file, reading, content)
    output.check_out(out, [file, Path(pair)], [".txt"] if table.kind == "lines" else TABLE_FORMATS)
    if not (rows := [(number, row) for number, row in table.rows() if row]):
        refuse_to_empty(out or STDIN)
    if table.kind == "lines" and content is not None:
        lines = (line.decode("utf-8-sig") for line in content.splitlines(keepends=True))
        pipeline = load(pair)
        return write_texts(out or STDIN, (pipeline.transliterate(line, to=to) for line in lines))
    roles = find_roles(table, reading)
    if roles.by_token or not (column := roles.column("text")):
        raise InputError(f"{file}: needs a whole text in each row. Add --columns text=NAME.")
    pipeline, name = load(pair), f"{column}_{to}"
    while any(name in row for _, row in rows) or name in table.names:
        name = f"new_{name}"
    for _, row in rows:
        row[name] = pipeline.transliterate(as_text(row.get(column)), to=to)
    return write_table(out or STDIN, [rows], table)
