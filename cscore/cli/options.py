"""The options that several subcommands share, and where their output goes."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from cscore.corpus.jsonl import format_jsonl, write_jsonl
from cscore.corpus.records import Sentence, Task, Verdict
from cscore.errors import InputError
from cscore.settings import MAX_SEED
from cscore.tagging.models import load_tagger
from cscore.tagging.tagger import with_languages

TaskOption = Annotated[Task, typer.Option(help="Tags (pos, ner, lid) or entailment (nli).")]
Columns = Annotated[
    str | None, typer.Option(help="A column file's columns, such as token,lang,pos. _ skips one.")
]
Seed = Annotated[int, typer.Option(min=0, max=MAX_SEED, help="Seed of all random choices.")]
Device = Annotated[str, typer.Option(help="Where an encoder runs: auto, cpu, cuda, cuda:1, mps.")]
Lid = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A language-id model, for text without ids.")
]
ModelFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A trained model's folder.")]
Out = Annotated[Path | None, typer.Option(help="A .jsonl file to write, not standard output.")]


def column_names(columns: str | None) -> list[str] | None:
    return columns.split(",") if columns else None


def identified(sentences: list[Sentence], lid: Path | None, device: str) -> list[Sentence]:
    return with_languages(load_tagger(lid, device=device), sentences) if lid else sentences


def check_out(out: Path | None, source: Path | None) -> None:
    """Refuse before the work is done."""
    if out is None:
        return
    if out.suffix.lower() != ".jsonl" or out.is_dir():
        raise InputError(f"{out}: predictions are JSON Lines. Name a file that ends in .jsonl.")
    if source and source.exists() and out.exists() and out.samefile(source):
        raise InputError(f"{out}: is the input file, whose labels would be lost. Name another.")


def emit(records: Iterable[Sentence | Verdict], out: Path | None) -> None:
    if out:
        write_jsonl(out, records)
    else:
        typer.echo(format_jsonl(records).encode(), nl=False)


def assignments(pairs: Sequence[str]) -> dict[str, object]:
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"--set {pair}: write KEY=VALUE, such as epochs=3.")
    return {key.strip(): value.strip() for key, _, value in (p.partition("=") for p in pairs)}
