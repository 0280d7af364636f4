"""A text as its reader sees it: HTML entities decoded, and tags and invisible characters gone."""

from collections.abc import Sequence
from html import unescape
from html.entities import html5

import regex

_SUSPECT = regex.compile(r"[&<\p{DI}]")
# People also type these. Without any other tag, they stay in the text.
STYLE_TAG = r"</? (?i: b | i | u | s | em | strong | del | strike | code ) >"
_STYLE_TAG = regex.compile(STYLE_TAG, regex.VERBOSE)
_HIDDEN = regex.compile(
    r"""
    # Scraped posts are often escaped twice: `&amp;lt;`.
      & (?: amp; )* (?P<entity> [A-Za-z0-9]{2,31}; | \#[0-9]{1,7}; | \#[xX][0-9A-Fa-f]{1,6}; )
    | (?P<space> [\u200B[\p{DI}&&\p{L}]] )                  # zero-width space, Hangul filler
    # The tags that exported comments have. Those that start a new line part words.
    | (?P<tag> < /? (?i: (?P<space> br | p | div | li | ul | ol | hr | img | h[1-6] | blockquote )
              | a | b | i | u | s | em | strong | span | del | strike | code | pre | font )
      (?: \s+ [\w:-]+ = (?: "[^"<>]*" | '[^'<>]*' | [^\s"'<>]+ ) )*+ \s* /? > )
    # Joiners, selectors and tags shape emoji and the letters of other scripts.
    | [\p{DI}--[\u200C\u200D\p{VS}\U000E0020-\U000E007F]]
    | (?<= [A-Za-z] ) [\u200C\u200D\p{VS}]+
    """,
    regex.V1 | regex.VERBOSE,
)


def visible(text: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The visible text, and where each of its characters starts and ends in `text`."""
    if not _SUSPECT.search(text):
        return text, range(len(text)), range(1, len(text) + 1)
    parts, starts, ends, done = [], list[int](), list[int](), 0
    hidden = list(_HIDDEN.finditer(text))
    is_html = any(found["tag"] and not _STYLE_TAG.fullmatch(found[0]) for found in hidden)
    for found in hidden:
        if (is_html or not found["tag"]) and (shown := _shown(found)) is not None:
            parts += [text[done : found.start()], shown]
            starts += [*range(done, found.start()), *[found.start()] * len(shown)]
            ends += [*range(done + 1, found.start() + 1), *[found.end()] * len(shown)]
            done = found.end()
    starts += range(done, len(text))
    ends += range(done + 1, len(text) + 1)
    return "".join(parts) + text[done:], starts, ends


def _shown(found: "regex.Match[str]") -> str | None:
    """One character or none, or None for what only looks like an entity."""
    if not (entity := found["entity"]):
        return " " if found["space"] else ""
    character = unescape(f"&{entity}") if entity[0] == "#" else html5.get(entity, "")
    return visible(character)[0] if len(character) == 1 and character != "\ufffd" else None
