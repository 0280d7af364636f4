"""Writing JSON Lines, and reading back the records that cscore wrote itself."""

import json
import math
import re
import sys
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from cscore.data.records import PREDICTED, Pair, Sentence, Verdict, merge_neutral
from cscore.errors import InputError
from cscore.files import STDIN, numbered_lines, read_text, replacing

Record = Sentence | Pair | Verdict
_FIELDS = {kind: [field.name for field in fields(kind)] for kind in (Sentence, Pair, Verdict)}
# The control characters that JSON need not escape, and that a terminal would obey.
_BARE_CONTROL = re.compile(r"[\x7f-\x9f]")
as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def write_jsonl(path: str | Path, records: Iterable[Record]) -> None:
    """Write sentences, pairs or verdicts as JSON Lines, whole or not at all."""
    write_texts(Path(path), [json_lines(map(row_of, records))])


def write_texts(path: Path, texts: Iterable[str]) -> None:
    """Write a file whole or not at all. Standard output (`-`) gets each text as it comes."""
    if path == STDIN:
        for text in texts:
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()
    else:
        with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            file.writelines(texts)


def json_lines(rows: Iterable[dict[str, Any]]) -> str:
    lines = (as_json({key: _finite(value) for key, value in row.items()}) + "\n" for row in rows)
    return _BARE_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", "".join(lines))


def _finite(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    return value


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
    """The record as a JSON object, without its empty fields."""
    row = {name: getattr(record, name) for name in _FIELDS[type(record)]}
    extra = row.pop("extra", None) or {}
    if isinstance(record, Sentence):
        del row["fine_lang"]
        row |= {"lang": record.written("lang"), PREDICTED: row.pop("predicted")}
    filled = {key: value for key, value in row.items() if value is not None}
    return filled | {key: value for key, value in extra.items() if key not in filled}


def record_of(row: dict[str, Any]) -> Record:
    """The inverse of `row_of`, except that `extra` is left out."""
    kind = Sentence if "tokens" in row else Pair if "premise" in row else Verdict
    row = row | {"predicted": row.get(PREDICTED)}
    values: Any = {
        k: tuple(v) if isinstance(v, list) else v for k, v in row.items() if k in _FIELDS[kind]
    }
    if (fine := values.get("lang")) and (lang := merge_neutral(fine)) != fine:
        values |= {"lang": lang, "fine_lang": fine}
    return kind(**values)
