"""A premise as turns: `NAME : text`, separated by `##` or by line breaks."""

from dataclasses import dataclass

import regex

_BREAK = regex.compile(r"##|[\r\n]")
# Up to four words and a colon that is no part of a time, a link or an emoticon.
_TURN = regex.compile(
    r"(?P<speaker>[\w.'’/&()-]{1,40}(?: [\w.'’/&()-]{1,40}){0,3}) ?"
    r"(?:(?<!\d):|:(?!\d))(?!//|[)(]+(?: |$))[: ]*(?P<text>.*)"
)


@dataclass(frozen=True, slots=True)
class Turn:
    """`speaker` is empty where a dialogue starts without a name."""

    speaker: str
    text: str


def parse_turns(premise: str) -> list[Turn]:
    """A part with no name before it continues the previous turn."""
    spoken: list[tuple[str, list[str]]] = []
    for part in filter(None, (" ".join(part.split()) for part in _BREAK.split(premise))):
        if match := _TURN.fullmatch(part):
            spoken.append((match["speaker"], [match["text"]]))
        elif spoken:
            spoken[-1][1].append(part)
        else:
            spoken.append(("", [part]))
    return [Turn(speaker, " ".join(parts).strip()) for speaker, parts in spoken]


def format_turns(turns: list[Turn]) -> str:
    return " ## ".join(f"{t.speaker} : {t.text}" if t.speaker else t.text for t in turns)
