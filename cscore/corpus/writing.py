"""Records out, in the format that a file's name asks for, and only if they read back the same."""

import warnings
from collections.abc import Callable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from cscore.corpus.formats.cells import format_csv
from cscore.corpus.formats.columns import format_columns, table_rows
from cscore.corpus.formats.conllu import format_conllu
from cscore.corpus.formats.jsonl import format_jsonl
from cscore.corpus.formats.pair_tables import pair_rows
from cscore.corpus.reading import read_pairs, read_sentences
from cscore.corpus.records import Pair, Sentence
from cscore.errors import InputError, InputWarning
from cscore.files import replacing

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
    path = Path(path)
    pairs = any(isinstance(record, Pair) for record in records[:1])
    formats = PAIR_FORMATS if pairs else SENTENCE_FORMATS
    check_suffix(path, list(formats))
    text = formats[path.suffix.lower()](records)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")
        if path.suffix.lower() != ".jsonl" and (lost := _first_lost(records, draft, pairs)):
            raise InputError(
                f"{path}: this format cannot hold {lost} as it is. The usual causes are a tab, "
                "line break or outer space in a token, and a layer that only some sentences have. "
                "Write .jsonl instead."
            )


def _first_lost(records: Sequence[Sentence | Pair], written: Path, pairs: bool) -> str | None:
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        try:
            read: Sequence[object] = read_pairs(written) if pairs else read_sentences(written)
        except InputError:
            return "the data"
    for ours, theirs in zip_longest(records, read):
        if ours != theirs:
            return f"item {ours.id}" if ours else "the data"
    return None
