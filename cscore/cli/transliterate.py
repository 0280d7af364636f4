"""cscore transliterate"""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.data.formats.hub import is_dataset
from cscore.data.reading import read_table
from cscore.data.writing import TABLE_FORMATS
from cscore.errors import InputError
from cscore.files import STDIN, read_bytes
from cscore.ready.pipeline import load, pair_meant
from cscore.ready.transliteration import Script, write_transliterated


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
    convert = partial(load(pair).transliterate, to=to)
    write_transliterated(out or STDIN, table, content, reading, convert, to)
