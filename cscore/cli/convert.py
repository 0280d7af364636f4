"""cscore convert"""

from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.data.writing import SUFFIXES, write_records
from cscore.progress import say


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="Any file that cscore reads.")],
    out: Annotated[Path, typer.Argument(help=f"Ends in {', '.join(SUFFIXES)}.")],
    task: options.AnyTask = None,
    columns: options.Columns = None,
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
) -> None:
    """Write a corpus in another format. It keeps every column."""
    output.check_out(out, [source], SUFFIXES)
    records = options.Reader(columns, languages, lang_key).either(source, task)
    write_records(out, records)
    say(f"Wrote {len(records):,} items to {out}")
