"""cscore tag"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.data.records import Sentence
from cscore.data.streaming import sentence_chunks
from cscore.data.writing import SENTENCE_FORMATS, writable, write_chunks
from cscore.experiments.bulk import annotated_on
from cscore.experiments.cluster import connected
from cscore.models.tagger import annotate, with_languages
from cscore.models.training import load_tagger
from cscore.progress import bar

Chunks = Iterable[list[Sentence]]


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
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Tag on a Ray cluster, such as auto.")
    ] = None,
) -> None:
    """Tag every word, and print one JSON line a sentence, with all that the input held."""
    output.check_out(out, [file, folder, lid], list(SENTENCE_FORMATS))
    codes = options.Reader(languages=languages).codes()
    chunks = _identified(sentence_chunks(file, columns, codes, lang_key), lid, device)
    with connected(ray) as cluster:
        if cluster:
            tagged = annotated_on(cluster, folder, chunks, device)
        else:
            tagger = load_tagger(folder, device=device)
            tagged = (annotate(tagger, chunk, given_ids=True) for chunk in chunks)
        if out:
            write_chunks(out, _counted(tagged))
        else:
            for chunk in _counted(tagged):
                output.print_records(writable(Path("stdout.jsonl"), chunk))


def _identified(chunks: Chunks, lid: Path | None, device: str) -> Chunks:
    if lid is None:
        return chunks
    if not lid.exists():  # a catalogue corpus, which is cleared of the whole input
        return [options.identified([s for chunk in chunks for s in chunk], lid, device)]
    identifier = load_tagger(lid, device=device)
    return (with_languages(identifier, chunk) for chunk in chunks)


def _counted(chunks: Chunks) -> Iterator[list[Sentence]]:
    with bar("tagged", None, unit=" sentences") as progress:
        for chunk in chunks:
            yield chunk
            progress.update(len(chunk))
