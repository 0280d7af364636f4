"""cscore entail"""

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.data.reading import read_pairs
from cscore.data.records import Pair
from cscore.data.stored import write_jsonl
from cscore.errors import InputError
from cscore.models.training import load_entailment


def entail(
    folder: options.ModelFolder,
    file: Annotated[Path | None, typer.Argument(help="A file of pairs, or - for stdin.")] = None,
    premise: Annotated[
        str | None, typer.Option(help="Turns written NAME : text, with ## or line breaks between.")
    ] = None,
    hypothesis: Annotated[str | None, typer.Option(help="A statement about the dialogue.")] = None,
    out: options.Out = None,
    columns: options.Columns = None,
    code: options.Code = None,
    device: options.Device = "auto",
) -> None:
    """Print one JSON line a pair: its label, that label's probability, and the evidence turns."""
    output.check_out(out, [file, folder], [".jsonl"])
    if file and premise is None and hypothesis is None:
        pairs = read_pairs(file, columns=columns)
    elif not file and premise is not None and hypothesis is not None:
        if os.path.isfile(premise):  # noqa: PTH113 (Path.is_file raises on a long text)
            raise InputError(
                f"--premise takes the dialogue itself, and {premise} is a file. "
                f'Type --premise "$(cat {shlex.quote(premise)})".'
            )
        pairs = [Pair("1", premise, hypothesis)]
    else:
        raise InputError("Give either a FILE, or both --premise and --hypothesis.")
    verdicts = load_entailment(folder, device=device).predict(pairs)
    if file:  # the ids may be mere positions, so the texts go along to be matched on
        verdicts = [
            replace(verdict, premise=pair.premise, hypothesis=pair.hypothesis)
            for verdict, pair in zip(verdicts, pairs, strict=True)
        ]
    write_jsonl(out, verdicts) if out else output.print_records(verdicts)
