"""JSON Lines: a sentence, a pair or a verdict on each line."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from cscore.errors import InputError


def json_objects(
    lines: Iterable[tuple[int, str]], path: Path
) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in lines:
        try:
            if line.strip():
                yield number, _object(line)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from error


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
