"""Checking where a command's output goes, and printing JSON and tables to the terminal."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import typer
from rich.console import Console
from rich.table import Table

from cscore.data.writing import check_suffix
from cscore.errors import visible
from cscore.files import check_replaceable


def check_out(out: Path | None, sources: Iterable[Path | None], suffixes: Sequence[str]) -> None:
    """Refuse an unusable --out before the work is done. `sources` include model folders."""
    if out:
        check_suffix(out, suffixes)
        check_replaceable(out, sources)


def print_json(content: object) -> None:
    typer.echo(json.dumps(content, indent=1))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print cells as plain text. They may come from users' files, so no markup is obeyed."""
    table = Table(*map(_cell, header), box=None, show_header=any(header))
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*map(_cell, row))
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = console.width if console.is_terminal else 120
    console.print(table)


def _cell(text: str) -> str:
    return visible(text).replace("\n", r"\n")
