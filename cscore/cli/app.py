"""The entry point."""

import gc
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
    help="Inspect code-switched corpora, and train, run and score models on them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_DATA, _MODELS = (inspect, convert, folds), (train, adapt, export, tag, transliterate, entail)
for command in (*_DATA, *_MODELS, score, compare, table, leaderboard, init, dashboard, stage):
    app.command()(command)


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
