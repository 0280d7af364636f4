"""Writing records and rows in the format of a file's ending. Nothing is lost in silence."""

import csv
import pickle
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from cscore.data.formats.conllu import conllu_block
from cscore.data.formats.delimited import HEADING, KEY, SENTENCE_LABEL, comment_lines
from cscore.data.formats.names import is_class, role_of
from cscore.data.formats.sentences import CONFIDENCES, token_rows
from cscore.data.formats.table import FORMULA, Row, Table, as_number, as_text, guarded
from cscore.data.formats.workbooks import write_workbook
from cscore.data.labels import UD_TAGS
from cscore.data.reading import records_of
from cscore.data.records import LAYERS, PREDICTED, Pair, Sentence
from cscore.data.stored import json_lines, row_of, write_texts
from cscore.errors import InputError
from cscore.files import STDIN, replacing

BINARY_FORMATS = (".xlsx", ".parquet")
TABLE_FORMATS = (".jsonl", ".csv", *BINARY_FORMATS)
SUFFIXES = (".jsonl", ".conll", ".conllu", ".csv", *BINARY_FORMATS)
_COLUMN_FORMATS = (".conll", ".conllu")
_PAIR_COLUMNS = ("id", "premise", "hypothesis", "label")


@dataclass
class _Survey:
    """What must be known about all sentences before the first is written. `per_token` says of each
    extra key whether it has a value for every token. `broken` has the keys with a value that a
    column cannot hold, such as a tab."""

    layers: list[str] | None = None
    per_token: dict[str, bool] = field(default_factory=dict)
    broken: set[str] = field(default_factory=set)
    tags: set[str] = field(default_factory=set)
    count: int = 0
    numbered: bool = True

    def add(self, sentence: Sentence, path: Path) -> Sentence:
        """Take note of a sentence, and refuse it if the format cannot hold it."""
        layers = [layer for layer in LAYERS if getattr(sentence, layer) is not None]
        self.layers = layers if self.layers is None else self.layers
        if layers != self.layers:
            raise _cannot_hold(path, sentence, "other layers than the first sentence")
        is_text = format_of(path) in _COLUMN_FORMATS
        for word in chain(sentence.tokens, *(getattr(sentence, layer) for layer in layers)):
            if "\n" in word or "\r" in word or (is_text and "\t" in word):
                raise _cannot_hold(path, sentence, "a tab or a line break in a token or a label")
            if word != (word.strip() or word):
                raise _cannot_hold(path, sentence, "a space around a token or a label")
        marks = "\t\n\r|" if format_of(path) == ".conllu" else "\t\n\r" * is_text
        for key, value in (sentence.extra or {}).items():
            fits = isinstance(value, list | tuple) and len(value) == len(sentence.tokens)
            self.per_token[key] = self.per_token.get(key, True) and (value is None or fits)
            if fits and any(mark in as_text(cell) for cell in value for mark in marks):
                self.broken |= {key} - {"feats", "deps", "misc"}
        self.count += 1
        self.numbered &= sentence.id == str(self.count)
        self.tags.update(sentence.pos or ())
        return sentence

    def split(self, sentence: Sentence) -> tuple[dict[str, Any], dict[str, Sequence[Any]]]:
        """The values of the whole sentence, and the columns with a value for each token."""
        columns: dict[str, Sequence[Any]] = {"token": sentence.tokens}
        columns |= {layer: sentence.written(layer) or () for layer in self.layers or ()}
        whole = {}
        for key, per_token in self.per_token.items():
            value = (sentence.extra or {}).get(key)
            if per_token and key not in self.broken:
                columns[key] = value or [None] * len(sentence.tokens)
            else:
                whole[key] = value
        return whole, columns


def check_suffix(path: Path, formats: Sequence[str]) -> None:
    if format_of(path) not in formats or path.is_dir():
        raise InputError(
            f"{path}: cannot be written. Name a file that ends in {', '.join(formats)}."
        )


def write_records(path: str | Path, records: Sequence[Sentence] | Sequence[Pair]) -> None:
    """Write sentences as .jsonl, .conll, .conllu, .csv, .xlsx or .parquet, and pairs as any of
    these but .conll and .conllu."""
    write_chunks(Path(path), [records_of(records, None)])


def write_chunks(path: Path, chunks: Iterable[Sequence[Any]]) -> None:
    """Like `write_records`, but with one chunk in memory at a time."""
    check_suffix(path, SUFFIXES)
    filled = filter(None, chunks)
    if not (first := next(filled, [])):
        refuse_to_empty(path)
    chunks = ([_with_free_keys(r, path) for r in chunk] for chunk in chain([first], filled))
    if format_of(path) == ".jsonl":
        return write_table(path, ([(0, row_of(r)) for r in chunk] for chunk in chunks))
    if first and isinstance(first[0], Pair):
        check_suffix(path, TABLE_FORMATS)
        empty = dict.fromkeys(_PAIR_COLUMNS)
        return write_table(path, ([(0, empty | row_of(p)) for p in chunk] for chunk in chunks))
    survey = _Survey()
    surveyed = ([survey.add(sentence, path) for sentence in chunk] for chunk in chunks)
    with spooled(surveyed) as again:
        if format_of(path) not in _COLUMN_FORMATS:
            rows = (
                [(0, row) for s in chunk for row in _table_rows(s, survey, path)] for chunk in again
            )
            return write_table(path, rows)
        return write_texts(path, _blocks(chain.from_iterable(again), survey, path))


def _with_free_keys(record: Any, path: Path) -> Any:
    """Rename the extra keys that would be misread: a reserved name gets the prefix `extra_`, and
    characters that a comment's key cannot have become `_`."""
    if not record.extra:
        return record
    fields, extra = {*row_of(replace(record, extra=None))}, {}
    has_roles = isinstance(record, Sentence) and format_of(path) != ".jsonl"
    for key, value in record.extra.items():
        name = key
        if format_of(path) in _COLUMN_FORMATS and not KEY.fullmatch(key):
            name = re.sub(r"[^\w.-]+", "_", key) or "_"
        is_role = role_of(name) in ("token", "sentence", "label", *LAYERS) and not is_class(name)
        if name in fields or (has_roles and is_role):
            name = f"extra_{name}"
        while name != key and (name in record.extra or name in extra):
            name = f"extra_{name}"
        extra[name] = value
    return replace(record, extra=extra)


def _fields(sentence: Sentence) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields besides tokens and layers: those of the sentence, and those of each token."""
    whole: dict[str, Any] = {"text": sentence.text, SENTENCE_LABEL: sentence.label}
    whole["probability"] = sentence.probability
    whole[PREDICTED] = " ".join(sentence.predicted or ()) or None
    columns: dict[str, Any] = {"offsets": sentence.offsets} if sentence.offsets else {}
    columns |= {CONFIDENCES[layer]: values for layer, values in (sentence.confidence or {}).items()}
    return {key: value for key, value in whole.items() if value is not None}, columns


def _table_rows(sentence: Sentence, survey: _Survey, path: Path) -> list[dict[str, Any]]:
    if format_of(path) == ".csv":
        sentence = as_in_csv(sentence)
    (whole, columns), (fields, more) = survey.split(sentence), _fields(sentence)
    order = dict.fromkeys(["sentence", "token", *(survey.layers or ()), *survey.per_token])
    return [
        order | row | {"sentence": sentence.id}
        for row in token_rows(whole | fields, columns | more)
    ]


def as_in_csv(sentence: Sentence) -> Sentence:
    """Shift the offsets for the apostrophe that CSV puts before a text such as `@ravi hi`."""
    if not (sentence.offsets and sentence.text and FORMULA.match(sentence.text)):
        return sentence
    return replace(sentence, offsets=tuple((start + 1, end + 1) for start, end in sentence.offsets))


def _blocks(sentences: Iterable[Sentence], survey: _Survey, path: Path) -> Iterator[str]:
    """Each sentence as lines. Offsets and confidence go into comments, and not into columns."""
    for number, sentence in enumerate(sentences):
        (whole, columns), (fields, more) = survey.split(sentence), _fields(sentence)
        texts = {key: [as_text(cell) for cell in cells] for key, cells in columns.items()}
        if format_of(path) == ".conllu":
            if not all(map(str.strip, sentence.tokens)):
                raise _cannot_hold(path, sentence, "a blank token")
            yield conllu_block(sentence, whole | fields | more, texts, survey.tags <= UD_TAGS)
            continue
        words = texts.pop("token")
        cells = ([cell or "_" for cell in column] for column in texts.values())
        lines = ["\t".join(row) for row in zip(words, *cells, strict=True)]
        if any(HEADING.match(line) or (not texts and len(line.split()) != 1) for line in lines):
            raise _cannot_hold(path, sentence, "a token that would be read as a comment or as two")
        header = "\t".join(["token", *texts]) + "\n" if texts and not number else ""
        name = {} if survey.numbered else {"sent_id": sentence.id}
        comments = comment_lines(name | whole | fields | more)
        yield header + "\n" * bool(header or number) + "\n".join([*comments, *lines, ""])


def _cannot_hold(path: Path, sentence: Sentence, cause: str) -> InputError:
    return InputError(
        f"{path}: this format cannot hold sentence {sentence.id}, which has {cause}. Write .jsonl."
    )


def format_of(path: Path) -> str:
    """The file's ending. Standard output (`-`) gets JSON Lines."""
    return ".jsonl" if path == STDIN else path.suffix.lower()


def write_table(
    path: Path,
    chunks: Iterable[list[Row]],
    source: Table | None = None,
    numeric: Collection[str] = (),
) -> None:
    """Write rows whole or not at all. The columns of `source` come first, under its header. In a
    workbook or Parquet, a `numeric` column of text becomes numbers if every cell spells one."""
    if format_of(path) == ".jsonl":
        return write_texts(path, (json_lines(row for _, row in chunk) for chunk in chunks))
    names = dict.fromkeys(source.names if source else ())
    numbers = set(numeric if format_of(path) in BINARY_FORMATS else ())

    def surveyed() -> Iterator[list[Row]]:
        for chunk in chunks:
            for _, row in chunk:
                names.update(dict.fromkeys(row))
            for name in list(numbers):
                if any(row.get(name) and as_number(row[name]) is None for _, row in chunk):
                    numbers.remove(name)
            yield chunk

    with replacing(path) as draft, spooled(surveyed(), draft.parent) as again:
        written = source.header if source else []
        header = [*written, *list(names)[len(written) :]]
        rows: Iterable[Row] = chain.from_iterable(again)
        if numbers:
            rows = ((n, row | {k: as_number(row.get(k) or "") for k in numbers}) for n, row in rows)
        cells = chain([header], ([*map(row.get, names)] for _, row in rows))
        if format_of(path) == ".parquet":
            _write_parquet(draft, list(names), list(rows), source and source.arrow)
        elif format_of(path) == ".xlsx":
            write_workbook(draft, cells, path)
        else:  # a spreadsheet needs the byte-order mark to see UTF-8
            with draft.open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file).writerows(map(guarded, cells))
    return None


@contextmanager
def spooled(chunks: Iterable[Any], folder: Path | None = None) -> Iterator[Iterator[Any]]:
    """Store all chunks on disk and then yield them, since a header depends on the last row too."""
    with tempfile.TemporaryFile(dir=folder) as file:
        count = 0
        for chunk in chunks:
            pickle.dump(chunk, file)
            count += 1
        file.seek(0)
        yield (pickle.load(file) for _ in range(count))


def refuse_to_empty(path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        raise InputError(f"{path}: is kept as it was, as the input holds no data. Check the input.")


def _write_parquet(draft: Path, names: list[str], rows: Sequence[Row], arrow: Any) -> None:
    """Copy a data set's columns unchanged, along with pandas's index and categories."""
    import pyarrow
    from pyarrow import parquet

    columns = {}
    for name in names:
        if arrow is not None and name in arrow.column_names:
            places = [number - 1 if name in row else None for number, row in rows]
            columns[name] = arrow[name].take(pyarrow.array(places, pyarrow.int64()))
        else:
            columns[name] = _array([row.get(name) for _, row in rows])
    notes = None if arrow is None else arrow.schema.metadata
    parquet.write_table(pyarrow.table(columns, metadata=notes), draft)


def _array(values: list[Any]) -> Any:
    """An Arrow array of the values. It holds text if any other type would change a value."""
    import pyarrow

    kinds = set(map(type, values)) - {type(None)}
    try:
        array = pyarrow.array(values)
        is_exact = not kinds & {list, dict} or array.to_pylist() == values
        if (
            (len(kinds) < 2 or kinds == {int, float})
            and is_exact
            and "struct<>" not in str(array.type)
        ):
            return array
    except (pyarrow.ArrowException, OverflowError):
        pass
    return pyarrow.array([None if value is None else as_text(value) for value in values])
