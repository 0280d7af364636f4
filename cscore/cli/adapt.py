"""cscore adapt"""

from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options
from cscore.data.duplicates import without_duplicates
from cscore.data.reading import read_sentences
from cscore.errors import InputError
from cscore.files import replacing, write_json
from cscore.models.presets import ENCODERS, definition
from cscore.progress import say
from cscore.settings import DEFAULT_SEED


def adapt(
    model: Annotated[str, typer.Argument(help="An encoder's alias, Hub id or folder.")],
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Text to learn from.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the encoder.")],
    avoid: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Dev or test data, whose near duplicates are left out."),
    ] = None,
    columns: options.Columns = None,
    epochs: Annotated[int, typer.Option(min=1)] = 1,
    seed: options.Seed = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Train an encoder further as a masked language model. The folder then serves as a model."""
    _check_new(out)
    text = [s for file in files for s in read_sentences(file, columns=columns)]
    held = [s for file in avoid or [] for s in read_sentences(file)]
    text = without_duplicates(text, of=held) if held else text
    from cscore.models.neural import adaptation

    source = definition(model, "pos").get("source", model)
    source = ENCODERS.get(source, source)
    with replacing(out) as draft:
        _check_new(out)  # another run may have made it meanwhile
        record = adaptation.adapt(source, text, draft, epochs=epochs, seed=seed, device=device)
        write_json(draft / adaptation.RECORD, record)
    say(f"Saved the encoder in {out}")


def _check_new(out: Path) -> None:
    if out.exists():
        raise InputError(f"{out}: exists already. Name a new folder.")
