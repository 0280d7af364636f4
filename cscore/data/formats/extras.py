"""What a file holds beyond cscore's own fields, as the cells and comments of any format."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cscore.data.formats.cells import as_text
from cscore.data.records import LAYERS, PREDICTED, Pair, Sentence

# The keys of `extra` to write, and for each whether it has a value for every token.
Keys = Mapping[str, bool]
# Holds the comments that are not `# key = value`, one a line.
_COMMENTS = "comments"
_KEYED = re.compile(r"#\s*([\w.-]+(?: [\w.-]+){0,3})\s*= ?(.*)")
_META = re.compile(r"meta\s+(\d+)\s*(.*)")
_ID = re.compile(r"#\s*(?:sent_)?id(?: *[:=] *| )([^\s=]+)((?:\s+\w+=\S*)*)\s*")
# What a sentence has a field for, and only JSON Lines a key.
LABEL = "sentence_label"
CONFIDENCES = {layer: f"{layer}_confidence" for layer in LAYERS}
# Column files and CoNLL-U have these in comments, so that their columns stay the usual ones.
IN_COMMENTS = ("offsets", *CONFIDENCES.values())
_OWN = {LABEL, "text", "probability", "confidence", *IN_COMMENTS}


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
        return [*map(as_text, value or ())]
    return [as_text(value)] * (len(record.tokens) if isinstance(record, Sentence) else 1)


def read_comments(lines: Iterable[str]) -> dict[str, Any]:
    found: dict[str, str] = {}
    others = []
    for line in lines:
        if meta := _META.fullmatch(line.strip()):
            found |= {"sent_id": meta[1]} | ({LABEL: meta[2]} if meta[2] else {})
        elif "sent_id" not in found and (named := _ID.fullmatch(line)):
            found |= dict(item.split("=", 1) for item in named[2].split()) | {"sent_id": named[1]}
        elif (keyed := _KEYED.fullmatch(line)) and (keyed[1] == "sent_id" or keyed[1] not in found):
            found[keyed[1]] = keyed[2]
        else:
            others.append(line.removeprefix("#").strip())
    return found | {_COMMENTS: "\n".join(others)} if any(others) else found


def comment_lines(sentence: Sentence, keys: Iterable[str]) -> list[str]:
    values = {key: as_text((sentence.extra or {}).get(key)) for key in keys}
    values[PREDICTED] = " ".join(sentence.predicted or ())
    lines = [f"# {line}" for line in values.pop(_COMMENTS, "").split("\n") if line]
    return [f"# {key} = {value}" for key, value in values.items() if value] + lines


def flattened(sentence: Sentence) -> Sentence:
    """The sentence with its label, text, offsets and probabilities among its extra values."""
    own: dict[str, Any] = {"text": sentence.text, "offsets": sentence.offsets}
    own |= {CONFIDENCES[layer]: values for layer, values in (sentence.confidence or {}).items()}
    own |= {LABEL: sentence.label, "probability": sentence.probability}
    own = {key: value for key, value in own.items() if value is not None}
    return replace(sentence, extra={**(sentence.extra or {}), **own}) if own else sentence


def own_fields(extra: dict[str, Any], size: int) -> dict[str, Any]:
    """Take out of `extra` what `flattened` or JSON Lines put there, if it has the right form."""

    def parsed(value: Any) -> Any:
        return json.loads(value) if isinstance(value, str) else value

    def each(values: Any) -> list[Any]:
        return [parsed(value) for value, _ in zip(parsed(values), range(size), strict=True)]

    own: dict[str, Any] = {}
    for key in [key for key in extra if key in _OWN]:
        with suppress(TypeError, ValueError, RecursionError):
            value = extra[key]
            if key in (LABEL, "text"):
                own[key.removeprefix("sentence_")] = value + "" or None
            elif key == "probability":
                own[key] = float(value)
            elif key == "offsets":
                own[key] = tuple((int(start), int(end)) for start, end in each(value))
            else:
                layers = parsed(value) if key == "confidence" else {key.split("_")[0]: value}
                found = {x: tuple(map(float, each(v))) for x, v in dict.items(layers)}
                own["confidence"] = own.get("confidence", {}) | found
            del extra[key]
    return own


def _per_token(record: Sentence | Pair, value: object) -> bool:
    if isinstance(record, Sentence) and isinstance(value, list | tuple):
        return len(value) == len(record.tokens)
    return False
