"""cscore tag"""

from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.corpus.writing import SENTENCE_FORMATS, write_records
from cscore.tagging.models import load_tagger
from cscore.tagging.tagger import annotate


def tag(
    folder: options.ModelFolder,
    file: Annotated[
        Path, typer.Argument(help="Raw text with a sentence a line, a corpus file, or - for stdin.")
    ],
    out: options.Out = None,
    columns: options.Columns = None,
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    device: options.Device = "auto",
) -> None:
    """Tag every word, and print one JSON line a sentence."""
    output.check_out(out, [file], list(SENTENCE_FORMATS))
    sentences = options.Reader(columns, languages, lang_key).sentences(file)
    tagger = load_tagger(folder, device=device)
    tagged = annotate(tagger, options.identified(sentences, lid, device), given_ids=True)
    write_records(out, tagged) if out else output.print_records(tagged)
