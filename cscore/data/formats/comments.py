"""The lines above a sentence in a column file or CoNLL-U, which hold its id and other values."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any
from unicodedata import is_normalized

from cscore.data.formats.cells import as_text

# A line about the sentence below it: `# key = value`, `# id 7`, `# text: ...`, `meta 7 positive`.
HEADING = re.compile(
    r"# ?[\w.-]+ = |# \w+: [^\t]*$|# (?:sent_)?id \S*\d|#(?:sent_)?id[:=]|meta(\s)\d+(?:\1\S+)?\s*$"
)
KEY = re.compile(r"[\w.-]+(?: [\w.-]+){0,3}")
SENTENCE_LABEL = "sentence_label"
# Holds the comments that are not `# key = value`, one a line.
_COMMENTS = "comments"
# After a key, it says that the value is a JSON string.
_QUOTED = "_json"
_KEYED = re.compile(rf"#\s*({KEY.pattern})\s*= ?(.*)")
_META = re.compile(r"meta\s+(\d+)\s*(.*)")
_ID = re.compile(r"#\s*(?:sent_)?id(?: *[:=] *| )([^\s=]+)((?:\s+\w+=\S*)*)\s*")


def read_comments(lines: Iterable[str]) -> dict[str, Any]:
    found: dict[str, str] = {}
    others = []
    for line in lines:
        if meta := _META.fullmatch(line.strip()):
            found |= {"sent_id": meta[1]} | ({SENTENCE_LABEL: meta[2]} if meta[2] else {})
        elif "sent_id" not in found and (named := _ID.fullmatch(line)):
            found |= dict(item.split("=", 1) for item in named[2].split()) | {"sent_id": named[1]}
        elif (keyed := _KEYED.fullmatch(line)) and (keyed[1] == "sent_id" or keyed[1] not in found):
            found[keyed[1]] = keyed[2]
        else:
            others.append(line.removeprefix("#").strip())
    for key in [key for key in found if key.endswith(_QUOTED) and found[key][:1] == '"']:
        with suppress(ValueError):
            found[key.removesuffix(_QUOTED)] = json.loads(found[key])
            del found[key]
    return found | {_COMMENTS: "\n".join(others)} if any(others) else found


def comment_lines(values: Mapping[str, Any]) -> list[str]:
    """A value that one line would change is written as a JSON string."""
    texts = {key: text for key, value in values.items() if (text := as_text(value))}
    others = [f"# {line}" for line in texts.pop(_COMMENTS, "").splitlines() if line]
    lines = []
    for key, text in texts.items():
        is_plain = text == " ".join(text.split()) and is_normalized("NFC", text)
        lines.append(f"# {key} = {text}" if is_plain else quoted_comment(key, text))
    return lines + others


def quoted_comment(key: str, text: str) -> str:
    return f"# {key}{_QUOTED} = {json.dumps(text, ensure_ascii=not is_normalized('NFC', text))}"
