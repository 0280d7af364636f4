"""JSON Lines: a sentence, a pair or a verdict on each line."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from cscore.corpus.records import PREDICTED, Pair, Sentence, Verdict
from cscore.errors import InputError
from cscore.files import write_text


def json_objects(
    lines: Iterable[tuple[int, str]], path: Path
) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in lines:
        try:
            if line.strip():
                yield number, _object(line)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from error


def format_jsonl(records: Iterable[Sentence | Pair | Verdict]) -> str:
    """One line a record, with absent fields left out."""
    return "".join(json.dumps(_row(r), ensure_ascii=False, default=str) + "\n" for r in records)


def write_jsonl(path: str | Path, records: Iterable[Sentence | Pair | Verdict]) -> None:
    """Write sentences, pairs or verdicts as JSON Lines, whole or not at all."""
    write_text(Path(path), format_jsonl(records))


def _row(record: Sentence | Pair | Verdict) -> dict[str, Any]:
    row = {f.name: getattr(record, f.name) for f in fields(record)}
    extra = row.pop("extra", None) or {}
    if isinstance(record, Sentence):
        del row["fine_lang"]
        row |= {"lang": record.written("lang"), PREDICTED: row.pop("predicted")}
    own = {key: value for key, value in row.items() if value is not None}
    return own | {key: value for key, value in extra.items() if key not in own}


def _object(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
        if "\\ud" in line.lower():
            json.dumps(row, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise InputError("holds half of an escaped emoji. Remove or complete it.") from error
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too large or deep a value")
        raise InputError(f"not valid JSON ({cause}). Write one object a line.") from error
    if not isinstance(row, dict):
        raise InputError("not a JSON object. Write one object a line.")
    return row
