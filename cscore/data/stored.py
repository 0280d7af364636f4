"""Records as JSON Lines, and the quick way back for files that cscore wrote itself."""

import json
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from cscore.data.records import PREDICTED, Pair, Sentence, Verdict, merge_neutral
from cscore.errors import InputError
from cscore.files import numbered_lines, read_text, write_text

Record = Sentence | Pair | Verdict
_FIELDS = {kind: [field.name for field in fields(kind)] for kind in (Sentence, Pair, Verdict)}


def format_jsonl(records: Iterable[Record]) -> str:
    """One line a record, with absent fields left out."""
    return "".join(json.dumps(row_of(r), ensure_ascii=False, default=str) + "\n" for r in records)


def write_jsonl(path: str | Path, records: Iterable[Record]) -> None:
    """Write sentences, pairs or verdicts as JSON Lines, whole or not at all."""
    write_text(Path(path), format_jsonl(records))


def read_stored(path: Path) -> list[Any]:
    """Read a prepared corpus's items or a run's predictions, without cleaning or guessing."""
    records = []
    for number, line in numbered_lines(read_text(path)):
        try:
            records += [record_of(json.loads(line))] if line else []
        except (ValueError, TypeError, AttributeError) as error:
            raise InputError(f"{path}, line {number}: is damaged. Run `dvc repro`.") from error
    return records


def row_of(record: Record) -> dict[str, Any]:
    row = {name: getattr(record, name) for name in _FIELDS[type(record)]}
    extra = row.pop("extra", None) or {}
    if isinstance(record, Sentence):
        del row["fine_lang"]
        row |= {"lang": record.written("lang"), PREDICTED: row.pop("predicted")}
    own = {key: value for key, value in row.items() if value is not None}
    return own | {key: value for key, value in extra.items() if key not in own}


def record_of(row: dict[str, Any]) -> Record:
    """The inverse of `row_of`, but for `extra`."""
    kind = Sentence if "tokens" in row else Pair if "premise" in row else Verdict
    known = (
        item
        for item in (row | {"predicted": row.get(PREDICTED)}).items()
        if item[0] in _FIELDS[kind]
    )
    values: Any = {key: tuple(value) if isinstance(value, list) else value for key, value in known}
    if (fine := values.get("lang")) and (lang := merge_neutral(fine)) != fine:
        values |= {"lang": lang, "fine_lang": fine}
    return kind(**values)
