"""Records out, in the format that a file's name asks for, and only if they read back the same."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from cscore.corpus.formats.cells import format_csv
from cscore.corpus.formats.columns import format_columns, table_rows
from cscore.corpus.formats.conllu import format_conllu
from cscore.corpus.formats.jsonl import format_jsonl
from cscore.corpus.formats.pair_tables import pair_rows
from cscore.corpus.reading import Source
from cscore.corpus.records import Pair, Sentence
from cscore.errors import InputError, InputWarning
from cscore.files import clean_text, replacing, write_text

Formats = dict[str, Callable[[Any], str]]
SENTENCE_FORMATS: Formats = {
    ".jsonl": format_jsonl,
    ".conll": format_columns,
    ".conllu": format_conllu,
    ".csv": lambda sentences: format_csv(table_rows(sentences)),
}
PAIR_FORMATS: Formats = {".jsonl": format_jsonl, ".csv": lambda pairs: format_csv(pair_rows(pairs))}


def check_suffix(path: Path, formats: Sequence[str]) -> None:
    if path.suffix.lower() not in formats or path.is_dir():
        raise InputError(
            f"{path}: cannot be written. Name a file that ends in {', '.join(formats)}."
        )


def write_records(path: str | Path, records: Sequence[Sentence] | Sequence[Pair]) -> None:
    """Write sentences as .jsonl, .conll, .conllu or .csv, or pairs as .jsonl or .csv."""
    write_text(Path(path), format_records(Path(path), records))


def format_records(path: Path, records: Sequence[Sentence] | Sequence[Pair]) -> str:
    """The text that a file of this name would hold."""
    pairs = any(isinstance(record, Pair) for record in records[:1])
    check_suffix(path, list(PAIR_FORMATS if pairs else SENTENCE_FORMATS))
    return _checked(path, records, pairs)


def write_chunks(path: Path, chunks: Iterable[Sequence[Sentence]]) -> None:
    """As `write_records`, with one chunk in memory at a time."""
    headed, first = path.suffix.lower() in (".conll", ".csv"), None
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for chunk in filter(None, chunks):
            text = _checked(path, chunk, pairs=False)
            header, _, rows = text.partition("\n")
            if headed and first not in (None, header):
                raise _cannot_hold(path, f"item {chunk[0].id}")
            file.write(rows if headed and first else text)
            first = header


def _checked(path: Path, records: Sequence[Sentence] | Sequence[Pair], pairs: bool) -> str:
    text = (PAIR_FORMATS if pairs else SENTENCE_FORMATS)[path.suffix.lower()](records)
    if path.suffix.lower() != ".jsonl":
        written = Source(path, clean_text(text))
        if lost := _first_lost(records, written, pairs):
            raise _cannot_hold(path, lost)
    return text


def _cannot_hold(path: Path, lost: str) -> InputError:
    return InputError(
        f"{path}: this format cannot hold {lost} as it is. The usual causes are a tab, line break "
        "or outer space in a token, and a layer that only some sentences have. Write .jsonl."
    )


def _first_lost(records: Sequence[Sentence | Pair], written: Source, pairs: bool) -> str | None:
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        try:
            read: Sequence[object] = written.pairs() if pairs else written.sentences().items
        except InputError:
            return "the data"
    for ours, theirs in zip_longest(records, read):
        if ours != theirs:
            return f"item {ours.id}" if ours else "the data"
    return None
