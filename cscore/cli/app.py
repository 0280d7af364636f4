"""The entry point."""

import typer

from cscore.cli.entail import entail
from cscore.cli.score import score
from cscore.cli.tag import tag
from cscore.cli.train import train
from cscore.errors import plain_messages

app = typer.Typer(
    help="Train, run and score models for code-switched text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (train, tag, entail, score):
    app.command()(command)


def main(arguments: list[str] | None = None) -> None:
    with plain_messages():
        app(arguments, prog_name="cscore")
