"""JSON Lines: a sentence, a pair or a verdict on each line."""

import json
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from cscore.corpus.labels import clean_label, pair_label
from cscore.corpus.records import LAYERS, Pair, Sentence, Verdict
from cscore.errors import InputError
from cscore.files import numbered_lines, write_text

Record = TypeVar("Record", Sentence, Pair, Verdict)
Row = dict[str, Any]


def parse_jsonl(text: str, path: Path, build: Callable[[Row, str], Record]) -> list[Record]:
    """Build a record from each line. One without an id gets its position, counted from 1."""
    records: list[Record] = []
    line_of: dict[str, int] = {}
    for number, line in numbered_lines(text):
        if not line.strip():
            continue
        try:
            record = build(_object(line), str(len(records) + 1))
            if record.id is not None and line_of.setdefault(record.id, number) != number:
                raise InputError(
                    f"id {record.id!r} is on line {line_of[record.id]} too. Change one."
                )
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
        records.append(record)
    return records


def sentence_from(row: Row, position: str) -> Sentence:
    tokens = _strings(row, "tokens")
    if not tokens or not all(tokens):
        raise InputError("the sentence or one of its tokens is empty. Remove it.")
    layers = {
        layer: tuple(clean_label(layer, label) for label in _strings(row, layer))
        for layer in LAYERS
        if row.get(layer) is not None
    }
    return Sentence(_id(row) or position, tokens, **layers)


def pair_from(row: Row, position: str) -> Pair:
    label = None if row.get("label") in (None, "") else pair_label(row["label"])
    return Pair(_id(row) or position, _text(row, "premise"), _text(row, "hypothesis"), label)


def verdict_from(row: Row, _position: str) -> Verdict:
    return Verdict(_id(row), pair_label(_text(row, "label")))


def format_jsonl(records: Iterable[Sentence | Pair | Verdict]) -> str:
    """One line a record, with absent fields left out."""
    rows = ({f.name: getattr(record, f.name) for f in fields(record)} for record in records)
    return "".join(
        json.dumps({k: v for k, v in row.items() if v is not None}, ensure_ascii=False) + "\n"
        for row in rows
    )


def write_jsonl(path: str | Path, records: Iterable[Sentence | Pair | Verdict]) -> None:
    """Write sentences, pairs or verdicts as JSON Lines, whole or not at all."""
    write_text(Path(path), format_jsonl(records))


def _object(line: str) -> Row:
    try:
        row = json.loads(line)
        if "\\ud" in line.lower():
            json.dumps(row, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON ({error.msg}). Write one object a line.") from error
    except UnicodeEncodeError as error:
        raise InputError("holds half of an escaped emoji. Remove or complete it.") from error
    if not isinstance(row, dict):
        raise InputError("not a JSON object. Write one object a line.")
    return {key.strip().lower(): value for key, value in row.items()}


def _id(row: Row) -> str | None:
    return None if row.get("id") is None else str(row["id"])


def _strings(row: Row, key: str) -> tuple[str, ...]:
    values = row.get(key)
    if key == "lang" and isinstance(values, list):
        values = ["" if value is None else value for value in values]
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InputError(f'"{key}" is missing or not a list of strings. Give it as one.')
    return tuple(values)


def _text(row: Row, key: str) -> str:
    value = row.get(key)
    if not isinstance(value, str) or not value.strip():
        raise InputError(f'"{key}" is missing, empty or not a string. Give it as text.')
    return value.strip()
