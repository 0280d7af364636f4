"""cscore tag"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.data.formats.table_files import TABLE_FORMATS
from cscore.data.reading import read_table
from cscore.data.records import Sentence
from cscore.data.tagging import Chunks, Rows, write_tagged
from cscore.data.writing import SUFFIXES
from cscore.errors import InputError
from cscore.experiments.bulk import annotated_by_workers
from cscore.experiments.bulk_on_ray import annotated_on
from cscore.experiments.cluster import connected
from cscore.files import STDIN
from cscore.models.tagger import with_languages
from cscore.models.training import load_tagger
from cscore.progress import bar
from cscore.ready.cache import Quality
from cscore.ready.pipeline import load, pair_meant


def tag(
    folder: Annotated[
        Path, typer.Argument(metavar="PAIR|DIR", help="A pair such as hi-en, auto, or a folder.")
    ],
    file: Annotated[
        Path, typer.Argument(help="Raw text, a chat, a table of posts, a corpus, or - for stdin.")
    ],
    out: options.Out = None,
    quality: Annotated[
        Quality, typer.Option(help="Of a pair's pipeline. best takes far longer to build and run.")
    ] = "fast",
    text: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE=FILE", help="Raw text in one of the pair's languages."),
    ] = None,
    rows: Annotated[
        Rows | None, typer.Option(help="What a row of the output is; by default, as in the input.")
    ] = None,
    columns: options.Columns = None,
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    device: options.Device = "auto",
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Tag on a Ray cluster, such as auto.")
    ] = None,
) -> None:
    """Tag or classify every text, and keep all that the input held. Prints JSON Lines."""
    texts = options.assignments(text or (), "--text", "sw=swahili.txt")
    output.check_out(out, [file, folder, lid, *map(Path, texts.values())], SUFFIXES)
    suffix = out.suffix.lower() if out else ".jsonl"
    if rows and suffix not in TABLE_FORMATS:
        raise InputError(f"--rows is for {', '.join(TABLE_FORMATS)}. Leave it out for {suffix}.")
    if ray and (pair_meant(folder) or texts or quality != "fast"):
        raise InputError("--ray runs a model's folder, not a pair's pipeline. Leave one out.")
    reading = options.Reader(columns, languages, lang_key).options()
    table = read_table(file, reading, stream=True)
    with connected(ray) as cluster:

        def annotate(chunks: Chunks, confidence: bool) -> Chunks:
            chunks = _identified(chunks, lid, device)
            if cluster:
                return _counted(annotated_on(cluster, folder, chunks, device, confidence))
            pipeline = load(folder, quality=quality, text=texts, device=device)
            each = partial(pipeline.annotate, confidence=confidence)
            spread = annotated_by_workers if pipeline.one_core else map
            return _counted(spread(each, chunks))

        write_tagged(out or STDIN, table, reading, annotate, rows)


def _identified(chunks: Chunks, lid: Path | None, device: str) -> Chunks:
    if lid is None:
        return chunks
    if not lid.exists():  # a pair or a catalogue corpus, which needs the whole input
        whole = list(chunks)
        known = iter(options.identified([s for chunk in whole for s in chunk], lid, device))
        return [[next(known) for _ in chunk] for chunk in whole]
    identifier = load_tagger(lid, device=device)
    return (with_languages(identifier, chunk) for chunk in chunks)


def _counted(chunks: Chunks) -> Iterator[list[Sentence]]:
    with bar("tagged", None, unit=" sentences") as progress:
        for chunk in chunks:
            yield chunk
            progress.update(len(chunk))
