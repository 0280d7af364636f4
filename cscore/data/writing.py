"""Records out, in the format that a file's name asks for. Nothing is lost in silence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from cscore.data.formats.cells import FORMULA, as_text
from cscore.data.formats.comments import HEADING, KEY, SENTENCE_LABEL, comment_lines
from cscore.data.formats.conllu import UD_TAGS, conllu_block
from cscore.data.formats.names import is_class, role_of
from cscore.data.formats.table_files import (
    BINARY_FORMATS,
    format_of,
    refuse_to_empty,
    spooled,
    write_table,
    write_texts,
)
from cscore.data.formats.token_rows import CONFIDENCES, spread
from cscore.data.reading import records_of
from cscore.data.records import LAYERS, PREDICTED, Pair, Sentence
from cscore.data.stored import row_of
from cscore.errors import InputError

SUFFIXES = (".jsonl", ".conll", ".conllu", ".csv", *BINARY_FORMATS)
_PAIR_COLUMNS = ("id", "premise", "hypothesis", "label")


@dataclass
class _Survey:
    """What a file's header depends on. `per_token` says of each extra key whether it has a value
    for every token, and `broken` has those with a tab, a line break or `|` in such a value."""

    layers: list[str] | None = None
    per_token: dict[str, bool] = field(default_factory=dict)
    broken: set[str] = field(default_factory=set)
    tags: set[str] = field(default_factory=set)
    count: int = 0
    numbered: bool = True

    def add(self, sentence: Sentence, path: Path) -> Sentence:
        layers = [layer for layer in LAYERS if getattr(sentence, layer) is not None]
        self.layers = layers if self.layers is None else self.layers
        if layers != self.layers:
            raise _cannot_hold(path, sentence, "other layers than the first sentence")
        is_text = format_of(path) in (".conll", ".conllu")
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
        """A sentence's own values, and its columns."""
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
    """As `write_records`, with one chunk in memory at a time."""
    check_suffix(path, SUFFIXES)
    filled = filter(None, chunks)
    if not (first := next(filled, [])):
        refuse_to_empty(path)
    chunks = ([_with_free_keys(r, path) for r in chunk] for chunk in chain([first], filled))
    if format_of(path) == ".jsonl":
        return write_table(path, ([(0, row_of(r)) for r in chunk] for chunk in chunks))
    if first and isinstance(first[0], Pair):
        check_suffix(path, (".jsonl", ".csv", *BINARY_FORMATS))
        empty = dict.fromkeys(_PAIR_COLUMNS)
        return write_table(path, ([(0, empty | row_of(p)) for p in chunk] for chunk in chunks))
    survey = _Survey()
    surveyed = ([survey.add(sentence, path) for sentence in chunk] for chunk in chunks)
    with spooled(surveyed) as again:
        if format_of(path) not in (".conll", ".conllu"):
            rows = (
                [(0, row) for s in chunk for row in _table_rows(s, survey, path)] for chunk in again
            )
            return write_table(path, rows)
        return write_texts(path, _blocks(chain.from_iterable(again), survey, path))


def _with_free_keys(record: Any, path: Path) -> Any:
    """An extra key that would be read as one of cscore's own gets the prefix `extra_`. Signs that
    a comment's key cannot have become `_`."""
    if not record.extra:
        return record
    fields, extra = {*row_of(replace(record, extra=None))}, {}
    has_roles = isinstance(record, Sentence) and format_of(path) != ".jsonl"
    for key, value in record.extra.items():
        name = key
        if format_of(path) in (".conll", ".conllu") and not KEY.fullmatch(key):
            name = re.sub(r"[^\w.-]+", "_", key) or "_"
        is_role = role_of(name) in ("token", "sentence", "label", *LAYERS) and not is_class(name)
        if name in fields or (has_roles and is_role):
            name = f"extra_{name}"
        while name != key and (name in record.extra or name in extra):
            name = f"extra_{name}"
        extra[name] = value
    return replace(record, extra=extra)


def _fields(sentence: Sentence) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields that it has beside tokens and layers: of the whole, and of each token."""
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
        order | row | {"sentence": sentence.id} for row in spread(whole | fields, columns | more)
    ]


def as_in_csv(sentence: Sentence) -> Sentence:
    """Offsets count the apostrophe that CSV puts before a text such as `@ravi hi`."""
    if not (sentence.offsets and sentence.text and FORMULA.match(sentence.text)):
        return sentence
    return replace(sentence, offsets=tuple((start + 1, end + 1) for start, end in sentence.offsets))


def _blocks(sentences: Iterable[Sentence], survey: _Survey, path: Path) -> Iterator[str]:
    """Offsets and confidence go into comments, so that the columns stay the usual ones."""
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
