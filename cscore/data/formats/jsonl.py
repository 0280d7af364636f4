"""JSON Lines, or one JSON array: a sentence, a pair or a verdict in each object."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cscore.data.formats.table import Table
from cscore.errors import InputError
from cscore.files import whole_text

_SPREAD = re.compile(r'\s*(\[\s*(\{\s*"|\[\s*"|\]\s*\Z)|\{ *\n\s*")')
_CUT_TWEET = {"truncated", "extended_tweet", "note_tweet", "retweeted_status"}


def is_json(head: str, suffix: str) -> bool:
    is_named = suffix in (".jsonl", ".ndjson", ".json")
    return is_named or head.lstrip().startswith('{"') or bool(_SPREAD.match(head))


def json_table(head: str, lines: Iterable[str], path: Path) -> Table:
    """An object a line, the items of an array, or one object that is spread over lines."""
    if _SPREAD.match(head):
        at, items = f"{path}, item", _parsed(whole_text(lines, path), path, 1)
        numbered: Iterable[Any] = enumerate(items if isinstance(items, list) else [items], start=1)
    else:
        at = f"{path}, line"
        numbered = ((n, _parsed(x.rstrip(), path, n)) for n, x in enumerate(lines, 1) if x.strip())
    table = Table.of_objects(((n, _object(item, f"{at} {n}")) for n, item in numbered), at)
    if "text" in table.names and _CUT_TWEET & {*table.names}:
        return Table.of_objects(
            ((n, {"full_text": _full_text(row)} | row) for n, row in table.rows()), at
        )
    return table


def _full_text(tweet: dict[str, Any]) -> Any:
    """Twitter cuts `text`, and has the whole of it elsewhere."""
    match tweet:
        case {"retweeted_status": dict(original)}:
            return _full_text(original)
        case {"extended_tweet": {"full_text": text}} | {"note_tweet": {"text": text}}:
            return text
    return tweet.get("full_text", tweet.get("text"))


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
