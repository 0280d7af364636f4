"""A premise as turns: `NAME : text`, separated by `##` or by line breaks, or a chat export."""

from dataclasses import dataclass

import regex

from cscore.text.chats import chat_messages

_BREAK = regex.compile(r"##|[\r\n]")
_NAME_WORD = regex.compile(r"[\w.'’/&()+~\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}-]{1,40}")
# Up to four words and a colon that is no part of a time, a link or an emoticon.
_TURN = regex.compile(
    rf"(?P<speaker>{_NAME_WORD.pattern}(?: {_NAME_WORD.pattern}){{0,3}}) ?"
    r"(?:(?<!\d):|:(?!\d))(?!//|['-]?[)(]+(?: |$)|(?<= :)-?[DPp](?: |$))[: ]*(?P<text>.*)"
)


@dataclass(frozen=True, slots=True)
class Turn:
    """One turn of a dialogue. `speaker` is empty where a dialogue starts without a name."""

    speaker: str
    text: str


def parse_turns(premise: str) -> list[Turn]:
    """Split a premise into turns. A part with no name before it continues the previous turn."""
    if messages := chat_messages(premise):
        return [Turn(_name(m.speaker), " ".join(m.text.split())) for m in messages]
    spoken: list[tuple[str, list[str]]] = []
    for part in filter(None, (" ".join(part.split()) for part in _BREAK.split(premise))):
        if match := _TURN.fullmatch(part):
            spoken.append((match["speaker"], [match["text"]]))
        elif spoken:
            spoken[-1][1].append(part)
        else:
            spoken.append(("", [part]))
    return [Turn(speaker, " ".join(parts).strip()) for speaker, parts in spoken]


def _name(contact: str) -> str:
    """A contact's name in at most four words, so that it is read back from `format_turns`."""
    words = _NAME_WORD.findall(contact)
    return " ".join([*words[:3], "-".join(words[3:])]).strip()


def format_turns(turns: list[Turn]) -> str:
    return " ## ".join(f"{t.speaker} : {t.text}" if t.speaker else t.text for t in turns)
