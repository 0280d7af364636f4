"""The entry point."""

import gc
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from cscore.cli.convert import convert, folds
from cscore.cli.inspect import inspect
from cscore.cli.leaderboard import leaderboard
from cscore.cli.models import adapt, entail, export
from cscore.cli.score import compare, score
from cscore.cli.table import table
from cscore.cli.tag import tag
from cscore.cli.train import train
from cscore.cli.transliterate import transliterate
from cscore.cli.workbench import dashboard, init, stage
from cscore.errors import plain_messages

app = typer.Typer(
    help="Tag code-switched text, and train and compare models on it.",
    epilog="Run `cscore COMMAND --help` for a command's options and an example.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_EXAMPLES: dict[Callable[..., None], str] = {
    tag: "hi-en posts.csv --out tagged.xlsx",
    transliterate: "hi-en posts.csv --to native --out native.csv",
    entail: 'models/judge --premise "ASHA : kal aana" --hypothesis "..."',
    inspect: "posts.csv --lid hi-en --by topic",
    convert: "corpus.conll corpus.xlsx",
    train: "corpus.conll --task pos --out models/mine",
    adapt: "minilm posts.txt --out models/adapted",
    export: "models/minilm models/exported",
    score: "gold.conll predicted.conll --task pos",
    compare: "gold.conll old.conll new.conll --task pos",
    folds: "enhi_tw_pos folds --format conll",
    leaderboard: "test.txt tags.jsonl --task ner --out predictions.txt",
    init: "lab",
    table: "--corpus enhi_tw_pos --switches --format latex",
    dashboard: "--port 8502",
    stage: "profile quick",
}
for command, example in _EXAMPLES.items():
    # \b keeps the line from being wrapped.
    app.command(epilog=f"\b\nExample: cscore {command.__name__} {example}")(command)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"cscore {version('cscore')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    # A corpus is millions of small objects without cycles, which the collector would keep scanning.
    gc.set_threshold(100_000)
    with plain_messages():
        app(arguments, prog_name="cscore")
