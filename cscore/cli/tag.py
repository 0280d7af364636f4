"""cscore tag"""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.cli.output import show_tagged
from cscore.data.reading import read_table
from cscore.data.records import Sentence
from cscore.data.tagging import Chunks, RowUnit, table_sentences, write_tagged
from cscore.data.writing import SUFFIXES, TABLE_FORMATS
from cscore.errors import InputError, some
from cscore.experiments.bulk import annotated_by_workers, annotated_on
from cscore.experiments.cluster import connected
from cscore.files import STDIN
from cscore.models.tagger import with_languages
from cscore.models.training import load_tagger
from cscore.progress import bar
from cscore.ready.auto import AUTO
from cscore.ready.pipeline import Quality, load, pair_meant


def tag(
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="PAIR|DIR",
            help="A pair of languages such as hi-en, the word auto, or a model's folder.",
        ),
    ],
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="Raw text, a chat, a table of posts, a corpus, or - for stdin."
        ),
    ],
    out: options.Out = None,
    quality: Annotated[
        Quality,
        typer.Option(help="For hi-en and es-en. best is slow, and is trained on first use."),
    ] = "fast",
    text: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CODE=FILE", help="Raw text from which to learn one of the pair's languages."
        ),
    ] = None,
    names: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A table of your own names, with columns name and type."),
    ] = None,
    rows: Annotated[
        RowUnit | None,
        typer.Option(help="Write a row for each post, or for each token."),
    ] = None,
    columns: options.Columns = None,
    languages: options.Languages = None,
    lang_key: options.LangKey = None,
    lid: options.Lid = None,
    code: options.Code = None,
    device: options.Device = "auto",
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Tag on a Ray cluster, such as auto.")
    ] = None,
) -> None:
    """Tag or classify the texts in a file.

    The output keeps all of the file's columns. Without --out, you get a table in a terminal, and
    JSON Lines if you pipe or redirect the output.
    """
    if not (folder.exists() or pair_meant(folder) or str(folder) == AUTO):
        raise InputError(
            f"There is no model called {some([str(folder)])}. Give a pair of languages such as "
            "hi-en, the word auto, or a folder from `cscore train`."
        )
    options.refuse_text_as_file(file, f"tag {folder}")
    texts = options.assignments(text or (), "--text", "sw=swahili.txt")
    output.check_out(out, [file, folder, lid, names, *map(Path, texts.values())], SUFFIXES)
    suffix = out.suffix.lower() if out else ".jsonl"
    if rows and suffix not in TABLE_FORMATS:
        raise InputError(f"--rows is for {', '.join(TABLE_FORMATS)}. Leave it out for {suffix}.")
    if ray and (pair_meant(folder) or texts or names or quality != "fast"):
        raise InputError(
            "--ray works only with a model's folder, and without --names. Leave out --ray."
        )
    reading = options.Reader(columns, languages, lang_key).options()
    table = read_table(file, reading, stream=True)
    with connected(ray) as cluster:

        def annotate(chunks: Chunks, confidence: bool) -> Chunks:
            chunks = _identified(chunks, lid, device)
            if cluster:
                return _counted(annotated_on(cluster, folder, chunks, device, confidence))
            pipeline = load(folder, quality=quality, text=texts, names=names, device=device)
            each = partial(pipeline.annotate, confidence=confidence)
            spread = annotated_by_workers if pipeline.one_core else map
            return _counted(spread(each, chunks))

        if out or rows or not sys.stdout.isatty():
            write_tagged(out or STDIN, table, reading, annotate, rows)
        else:
            for chunk in annotate(table_sentences(table, reading), False):
                show_tagged(chunk)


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
