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
    pair: Annotated[
        str,
        typer.Argument(
            metavar="PAIR|DIR", help="hi-en, or the folder of a model that finds the Hindi words."
        ),
    ],
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Raw text, a chat, a table, or - for stdin.")
    ],
    to: Annotated[
        Script, typer.Option(help="native is Devanagari, and roman is Hindi as people type it.")
    ],
    out: options.Out = None,
    columns: options.Columns = None,
) -> None:
    """Write Hindi words in Devanagari or in Roman letters.

    Other words stay as they are. A table gets a new column.
    """
    options.refuse_text_as_file(file, f"transliterate --to {to} {pair}")
    if pair_meant(pair) not in (None, ("hi", "en")):
        raise InputError(f"{pair} has no transliterator. Only hi-en has one.")
    reading = options.Reader(columns).options()
    content = None if is_dataset(file) else read_bytes(file)
    table = read_table(file, reading, content)
    output.check_out(out, [file, Path(pair)], [".txt"] if table.kind == "lines" else TABLE_FORMATS)
    convert = partial(load(pair).transliterate, to=to)
    write_transliterated(out or STDIN, table, content, reading, convert, to)
