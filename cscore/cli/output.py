"""Checking where a command's output goes, and printing JSON, tables and tagged sentences."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text
from tqdm import tqdm

from cscore.data.drawing import of_language
from cscore.data.records import Sentence
from cscore.data.writing import check_suffix
from cscore.errors import visible
from cscore.files import check_replaceable

_HEADERS = {"lang": "Language", "pos": "Part of speech", "ner": "Entity"}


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


def show_tagged(sentences: Iterable[Sentence]) -> None:
    """A table for each sentence, with a row for each word in the colour of its language."""
    console = Console(markup=False, emoji=False, highlight=False)
    with tqdm.external_write_mode():
        for sentence in sentences:
            console.print(Text(visible(sentence.text or " ".join(sentence.tokens)), "bold"))
            if sentence.label is not None:
                console.print(f"Label: {visible(sentence.label)}")
            if layers := [layer for layer in _HEADERS if getattr(sentence, layer)]:
                console.print(_word_table(sentence, layers))
            console.print()


def _word_table(sentence: Sentence, layers: list[str]) -> Table:
    table = Table("Word", *(_HEADERS[layer] for layer in layers), box=None, header_style="dim")
    table.columns[0].overflow = "fold"
    for place, word in enumerate(sentence.tokens):
        tags = [getattr(sentence, layer)[place] for layer in layers]
        is_name = "ner" in layers and tags[-1] != "O"
        if "ner" in layers and not is_name:
            tags[-1] = ""
        colour = of_language(sentence.lang[place]) if sentence.lang else ""
        table.add_row(*map(visible, [word, *tags]), style="bold" if is_name else colour)
    return table
