"""The messages of a WhatsApp export, from Android or an iPhone, in any locale."""

from dataclasses import dataclass
from itertools import islice

import regex

_MOST_STRAY_LINES = 9
_LINE_END = regex.compile(r"\r\n?|\n")
_DIRECTION_MARKS = regex.compile(r"[\p{Bidi_Control}\uFEFF]")
_DATE = r"\d{1,4}(?:[./-] ?\d{1,4}){1,2}"
_CLOCK = r"\d\d?[:.]\d\d(?:[:.]\d\d)?"
# What stands around a clock: a comma, `à`, `klo`, `下午`, `p. m.` or `in the evening`.
_WORDS = r"[\p{L}\p{M}\s.,،]"
_TIME = (
    rf"(?P<time>{_DATE}{_WORDS}{{1,20}}{_CLOCK}{_WORDS}{{0,20}}?|{_CLOCK}{_WORDS}{{1,20}}{_DATE})"
)
# A notice has no speaker, though it may have a colon inside a quoted group name.
_SAID = r"""(?:~?\s?(?P<speaker>(?:[^:"“”„]|["“„][^:"“”„]{0,40}["“”]){1,80}?)\s?:(?:\s|$))?"""
_LAYOUTS = (
    regex.compile(rf"\s*{_TIME}\s[-–]\s{_SAID}"),
    regex.compile(rf"\s*\[{_TIME}\]\s{_SAID}"),
)
# An iPhone puts this mark before its own words, and before the line of an attachment.
_MARK = "\u200e"
_PLACEHOLDER = regex.compile(
    r"""
      < [\p{Lu}\p{Lo}] [^<>\n]{1,80} > $                    # <Media omitted>, also after a text
    | ^ [A-Z]{3} - \d{8} - WA .* | ^ .* \ \(file\ attached\)  # a file's name, above its caption
    | ^ (?: null | This\ message\ was\ deleted | You\ deleted\ this\ message
          | Missed\ (?: voice | video )\ call | Waiting\ for\ this\ message
          | [Ll]ive\ location\ shared ) \.? $
    | (?m: ^ [\p{L}\ ]{1,20} : \ https?://maps\. \S* [?&]q= -? \d \S* $ )   # a location
    """,
    regex.VERBOSE,
)
# A poll's question and options are its author's words. The rest is WhatsApp's, in any language.
_POLL = regex.compile(
    r"\p{Lu}+ ?:\n(?P<question>.+)(?:\n\p{Lu}+ ?: (?P<option>.+) \(\d+ [^()]+\))+"
)


@dataclass(frozen=True, slots=True)
class Message:
    """One message of a chat. `line` is where it starts, from 1. `time` is as written, since an
    export does not say whether the day or the month comes first."""

    line: int
    speaker: str
    text: str
    time: str


def chat_messages(text: str) -> list[Message] | None:
    """What people wrote, without notices and placeholders, or None if the text is no export.
    A few lines above the first date, such as a title, are passed over."""
    lines = _LINE_END.split(text)
    opening = [*islice(filter(str.strip, map(_plain, lines)), _MOST_STRAY_LINES + 1)]
    # One layout holds throughout: a line in the other was pasted into a message.
    layouts = dict.fromkeys(layout for line in opening for layout in _LAYOUTS if layout.match(line))
    exports = (_messages(lines, layout) for layout in layouts)
    return next((messages for messages in exports if messages is not None), None)


def _messages(lines: list[str], layout: "regex.Pattern[str]") -> list[Message] | None:
    heads = {n: head for n, line in enumerate(lines) if (head := layout.match(_plain(line)))}
    first = min(heads)
    stray = sum(bool(_plain(line).strip()) for line in lines[:first])
    only_quoted = stray >= 2 * len(heads)
    dated_heading = len(heads) == 1 and any(lines[first + 1 :])
    if only_quoted or dated_heading or not any(head["speaker"] for head in heads.values()):
        return None
    messages = []
    for (start, head), end in zip(heads.items(), [*heads, len(lines)][1:], strict=True):
        if head["speaker"] and (said := _said(lines[start:end], head[0].count(":"))):
            speaker, time = (" ".join(head[part].split()) for part in ("speaker", "time"))
            messages.append(Message(start + 1, speaker, said, time))
    return messages


def _plain(line: str) -> str:
    return str(_DIRECTION_MARKS.sub("", line))


def _said(lines: list[str], colons: int) -> str:
    """A message's text, which follows the colons of its time and its speaker."""
    text = "\n".join(lines).split(":", colons)[-1].strip()
    if poll := _POLL.fullmatch(_plain(text).strip()):
        return "\n".join([poll["question"], *poll.captures("option")])
    from_iphone = _plain(lines[0]).startswith("[")
    if from_iphone and _MARK in (lines[0][0], text[:1]):
        text = text.partition(_MARK)[0]
    return str(_PLACEHOLDER.sub("", _plain(text).strip())).strip()
