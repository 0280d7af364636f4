"""cscore tag"""

from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options
from cscore.corpus.reading import read_sentences
from cscore.tagging.models import load_tagger
from cscore.tagging.tagger import annotate


def tag(
    folder: options.ModelFolder,
    file: Annotated[
        Path, typer.Argument(help="Raw text with a sentence a line, a corpus file, or - for stdin.")
    ],
    out: options.Out = None,
    columns: options.Columns = None,
    lid: options.Lid = None,
    device: options.Device = "auto",
) -> None:
    """Tag every word, and print one JSON line a sentence."""
    options.check_out(out, file)
    sentences = read_sentences(file, columns=options.column_names(columns))
    tagger = load_tagger(folder, device=device)
    options.emit(annotate(tagger, options.identified(sentences, lid, device)), out)
