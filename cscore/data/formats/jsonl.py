"""JSON Lines, or one JSON array: a sentence, a pair or a verdict in each object."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cscore.data.formats.cells import Lines
from cscore.errors import InputError

Objects = Iterator[tuple[int, dict[str, Any]]]


def json_objects(lines: Lines, path: Path) -> Objects:
    for number, line in lines:
        if line.strip():
            yield number, _object(_parsed(line, path, number), f"{path}, line {number}")


def is_json_array(text: str) -> bool:
    return re.match(r'\s*(\[\s*(\{\s*"|\[\s*"|\]\s*\Z)|\{ *\n\s*")', text) is not None


def json_array(text: str, path: Path) -> Objects:
    """The items of an array, or one object that is spread over lines."""
    items = _parsed(text, path, 1)
    for number, item in enumerate(items if isinstance(items, list) else [items], start=1):
        yield number, _object(item, f"{path}, item {number}")


def _parsed(text: str, path: Path, line: int) -> Any:
    try:
        value = json.loads(text)
        if "\\ud" in text.lower():
            json.dumps(value, ensure_ascii=False).encode()
        return value
    except UnicodeEncodeError as error:
        problem = "holds half of an escaped emoji. Remove or complete it."
        raise InputError(f"{path}, line {line}: {problem}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path}, line {line + getattr(error, 'lineno', 1) - 1}: not valid JSON "
            f"({getattr(error, 'msg', 'too large or deep a value')}). Write one object a line."
        ) from error


def _object(item: Any, place: str) -> dict[str, Any]:
    match item:
        case [str(text), dict(annotations)]:  # spaCy's training data
            return {"text": text} | annotations
        case {"data": dict(data), "annotations": list(annotations)}:  # Label Studio
            return dict(item) | data | _studio_labels(annotations, place)
        case dict():
            return item
    raise InputError(f"{place}: not a JSON object. Write one object a line.")


def _studio_labels(annotations: list[Any], place: str) -> dict[str, Any]:
    """The spans and the choice on which a task's annotations agree."""
    try:
        kept = (a["result"] for a in annotations if not a.get("was_cancelled"))
        values, *others = [[part.get("value", {}) for part in result] for result in kept] or [[]]
        differ = any(sorted(map(str, other)) != sorted(map(str, values)) for other in others)
        spans = {"spans": [value for value in values if "labels" in value]}
        choices = [choice for value in values for choice in value.get("choices", ())]
    except (AttributeError, KeyError, TypeError):
        return {}
    if differ:
        raise InputError(f"{place}: has several annotations that differ. Export one for each text.")
    return spans | {"label": choices} if choices else spans
