"""Where a subcommand's output goes, and how it looks in a terminal."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import regex
import typer
from rich.console import Console
from rich.table import Table

from cscore.data.records import Sentence, Verdict
from cscore.data.stored import format_jsonl
from cscore.data.writing import check_suffix
from cscore.files import check_replaceable

_CONTROL = regex.compile(r"\p{Cc}")


def check_out(out: Path | None, sources: Iterable[Path | None], suffixes: Sequence[str]) -> None:
    """Refuse an unusable --out before the work is done. `sources` include model folders."""
    if out:
        check_suffix(out, suffixes)
        check_replaceable(out, sources)


def print_records(records: Iterable[Sentence | Verdict]) -> None:
    typer.echo(format_jsonl(records).encode(), nl=False)


def print_json(content: object) -> None:
    typer.echo(json.dumps(content, indent=1))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Labels come from users' files, so they are shown as text."""
    table = Table(*header, box=None, show_header=any(header))
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(_CONTROL.sub("\ufffd", cell) for cell in row))
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = console.width if console.is_terminal else 120
    console.print(table)
