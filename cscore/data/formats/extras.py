"""What a file holds beyond cscore's own fields, as the cells and comments of any format."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cscore.data.records import PREDICTED, Pair, Sentence

# The keys of `extra` to write, and for each whether it has a value for every token.
Keys = Mapping[str, bool]
# Holds the comments that are not `# key = value`, one a line.
_COMMENTS = "comments"
_KEYED = re.compile(r"#\s*([\w.-]+(?: [\w.-]+){0,3})\s*=\s*(.*)")


def extra_keys(records: Iterable[Sentence | Pair]) -> Keys:
    keys: dict[str, bool] = {}
    for record in records:
        for key, value in (record.extra or {}).items():
            keys[key] = keys.get(key, True) and (value is None or _per_token(record, value))
    return keys


def extra_cells(record: Sentence | Pair, key: str, per_token: bool) -> list[str]:
    """A cell for each token, or the one cell of a pair. A sentence's own value is repeated."""
    value = (record.extra or {}).get(key)
    if per_token and _per_token(record, value):
        return [*map(_cell, value or ())]
    return [_cell(value)] * (len(record.tokens) if isinstance(record, Sentence) else 1)


def column_names(header: Sequence[str], width: int = 0) -> list[str]:
    """The header, with `column3` for a third column whose name is missing or already taken."""
    names: dict[str, None] = {}
    for number, name in enumerate([*header, *[""] * (width - len(header))], start=1):
        name = name.strip()
        while not name or name in names:
            name += f"column{number}"
        names[name] = None
    return list(names)


def read_comments(lines: Iterable[str]) -> dict[str, Any]:
    found: dict[str, str] = {}
    others = []
    for line in lines:
        if (keyed := _KEYED.fullmatch(line)) and (keyed[1] == "sent_id" or keyed[1] not in found):
            found[keyed[1]] = keyed[2]
        else:
            others.append(line.removeprefix("#").strip())
    return found | {_COMMENTS: "\n".join(others)} if any(others) else found


def comment_lines(sentence: Sentence, keys: Iterable[str]) -> list[str]:
    values = {key: _cell((sentence.extra or {}).get(key)) for key in keys}
    values[PREDICTED] = " ".join(sentence.predicted or ())
    lines = [f"# {line}" for line in values.pop(_COMMENTS, "").split("\n") if line]
    return [f"# {key} = {value}" for key, value in values.items() if value] + lines


def _per_token(record: Sentence | Pair, value: object) -> bool:
    if isinstance(record, Sentence) and isinstance(value, list | tuple):
        return len(value) == len(record.tokens)
    return False


def _cell(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    is_json = isinstance(value, list | tuple | dict | bool)
    return json.dumps(value, ensure_ascii=False, default=str) if is_json else str(value)
