"""SentiMix's layout: `meta`, an id and perhaps a label, above a token and its language a line."""

import re
from collections.abc import Iterator

from cscore.data.formats.drafts import Draft
from cscore.files import numbered_lines

_META = re.compile(r"meta\t(\d+)(?:\t(\S*))?\s*$", re.MULTILINE)


def is_headed(text: str) -> bool:
    return _META.match(text) is not None


def headed_drafts(text: str) -> Iterator[Draft]:
    blocks: list[tuple[re.Match[str], int, list[list[str]]]] = []
    for number, line in numbered_lines(text):
        if meta := _META.match(line):
            blocks.append((meta, number, []))
        elif line.strip():
            blocks[-1][2].append([*line.split("\t"), ""])
    for meta, number, rows in blocks:
        tokens, labels = [row[0] or " " for row in rows], [row[1] for row in rows]
        yield Draft(meta[1], [number], tokens, {"lang": labels}, label=meta[2] or None)
