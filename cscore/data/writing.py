"""Records out, in the format that a file's name asks for, and only if they read back the same."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from cscore.data.formats.cells import as_number, format_csv
from cscore.data.formats.columns import format_columns, table_rows
from cscore.data.formats.conllu import format_conllu
from cscore.data.formats.extras import CONFIDENCES, Keys, extra_cells, extra_keys, flattened
from cscore.data.formats.objects import pair_rows
from cscore.data.formats.table_files import BINARY_FORMATS, write_rows
from cscore.data.reading import Source
from cscore.data.records import Pair, Sentence
from cscore.data.stored import format_jsonl
from cscore.errors import InputError, InputWarning, some, warn
from cscore.files import replacing, write_text

# Sentences or pairs.
Records = Sequence[Any]
Formats = dict[str, Callable[[Records, Keys], str]]
SENTENCE_FORMATS: Formats = {
    ".jsonl": lambda records, _: format_jsonl(records),
    ".conll": format_columns,
    ".conllu": format_conllu,
    ".csv": lambda sentences, keys: format_csv(table_rows(sentences, keys)),
}
PAIR_FORMATS: Formats = {
    ".jsonl": SENTENCE_FORMATS[".jsonl"],
    ".csv": lambda pairs, keys: format_csv(pair_rows(pairs, keys)),
}
SUFFIXES = (*SENTENCE_FORMATS, *BINARY_FORMATS)


def check_suffix(path: Path, formats: Sequence[str]) -> None:
    if path.suffix.lower() not in formats or path.is_dir():
        raise InputError(
            f"{path}: cannot be written. Name a file that ends in {', '.join(formats)}."
        )


def write_records(path: str | Path, records: Sequence[Sentence] | Sequence[Pair]) -> None:
    """Write sentences as .jsonl, .conll, .conllu, .csv, .xlsx or .parquet, and pairs as any of
    these but .conll and .conllu."""
    if Path(path).suffix.lower() in BINARY_FORMATS:
        return _write_binary(Path(path), records)
    text = format_records(Path(path), records)
    if not records:
        refuse_to_empty(Path(path))
    return write_text(Path(path), text)


def format_records(path: Path, records: Sequence[Sentence] | Sequence[Pair]) -> str:
    """The text that a file of this name would hold."""
    check_suffix(path, list(_formats(records)))
    kept = writable(path, records)
    return _checked(path, kept, extra_keys(kept))


def write_chunks(path: Path, chunks: Iterable[Sequence[Sentence]]) -> None:
    """As `write_records`, with one chunk in memory at a time. The first sets a table's columns."""
    if path.suffix.lower() in BINARY_FORMATS:
        return _write_binary(path, [sentence for chunk in chunks for sentence in chunk])
    headed, first, columns = path.suffix.lower() in (".conll", ".csv"), None, None
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for chunk in filter(None, chunks):
            kept = writable(path, chunk, columns)
            keys = extra_keys(kept) if columns is None else columns
            text = _checked(path, kept, keys)
            header, _, rows = text.partition("\n")
            if headed and first not in (None, header):
                raise _cannot_hold(path, f"item {chunk[0].id}")
            file.write(rows if headed and first else text)
            first, columns = header, keys if headed else None
        if first is None:
            refuse_to_empty(path)


def writable(path: Path, records: Records, columns: Keys | None = None) -> Records:
    """The records with the extra keys that such a file can hold. A warning names the others.
    A key that would be read as one of cscore's own fields gets the prefix `extra_`."""
    if path.suffix.lower() != ".jsonl":
        records = [flattened(r) if isinstance(r, Sentence) else r for r in records]
    keys = extra_keys(records)
    unheld = _unheld(path, records, keys)
    names = {k: f"extra_{k}" if k in unheld and f"extra_{k}" not in keys else k for k in keys}
    if unheld:
        renamed = _renamed(records, names)
        unheld = _unheld(path, renamed, extra_keys(renamed))
    held = set(names.values() if columns is None else columns) - unheld
    if lost := [key for key, name in names.items() if name not in held]:
        warn(f"{path}: has no place for {some(lost, len(lost))}. Write .jsonl to keep them.")
    return _renamed(records, {k: name for k, name in names.items() if name in held})


def _write_binary(path: Path, records: Records) -> None:
    """The cells that CSV would have, with probabilities as numbers."""
    if not records:
        refuse_to_empty(path)
    kept = writable(like := path.with_suffix(".csv"), records)
    _checked(like, kept, keys := extra_keys(kept))
    header, *rows = (pair_rows if _formats(kept) is PAIR_FORMATS else table_rows)(kept, keys)
    numeric = [name in ("probability", *CONFIDENCES.values()) for name in header]
    cells = ([as_number(c) if n else c for c, n in zip(row, numeric, strict=True)] for row in rows)
    write_rows(path, header, cells, {})


def _renamed(records: Records, names: Mapping[str, str]) -> Records:
    """The records with only these extra keys, under their new names."""
    return [
        replace(r, extra={names[k]: v for k, v in r.extra.items() if k in names}) if r.extra else r
        for r in records
    ]


def _unheld(path: Path, records: Records, keys: Keys) -> set[str]:
    """The keys whose values do not read back, or that change how the records do."""
    if not keys:
        return set()
    read = _read_back(path, _renamed(records, {key: key for key in keys}), keys)
    if read and (read == [*records] or read == _read_back(path, _renamed(records, {}), {})):
        return {key for key in keys if not _same(records, read, key, keys[key])}
    halves = (dict([*keys.items()][start::2]) for start in (0, 1))
    return set(keys) if len(keys) == 1 else {k for h in halves for k in _unheld(path, records, h)}


def _same(ours: Records, theirs: Records, key: str, per_token: bool) -> bool:
    """Whether the values agree, but for outer spaces and for `_` in the place of nothing."""
    for mine, other in zip(ours, theirs, strict=False):
        if (mine.extra or {}).get(key) != (other.extra or {}).get(key):
            cells = zip(
                extra_cells(mine, key, per_token), extra_cells(other, key, True), strict=False
            )
            if any((a.strip() or "_") != (b.strip() or "_") for a, b in cells):
                return False
    return True


def _formats(records: Records) -> Formats:
    return PAIR_FORMATS if records and isinstance(records[0], Pair) else SENTENCE_FORMATS


def _read_back(path: Path, records: Records, keys: Keys, text: str | None = None) -> Records | None:
    formats = _formats(records)
    text = text or formats[path.suffix.lower()](records, keys)
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        try:
            source = Source(path, text.encode())
            if formats is PAIR_FORMATS:
                return source.pairs()
            return [*map(flattened, source.sentences().items)]
        except (InputError, UnicodeError):
            return None


def _checked(path: Path, records: Records, keys: Keys) -> str:
    text = _formats(records)[path.suffix.lower()](records, keys)
    if path.suffix.lower() != ".jsonl":
        read = _read_back(path, records, keys, text)
        if read is None:
            raise _cannot_hold(path, "the data")
        for ours, theirs in zip_longest(records, read):
            if ours != theirs:
                raise _cannot_hold(path, f"item {ours.id}" if ours else "the data")
    return text


def _cannot_hold(path: Path, lost: str) -> InputError:
    return InputError(
        f"{path}: this format cannot hold {lost} as it is. The usual causes are a tab, line break "
        "or outer space in a token, and a layer that only some sentences have. Write .jsonl."
    )


def refuse_to_empty(path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        raise InputError(f"{path}: is kept as it was, as the input holds no data. Check the input.")
