"""Dialogues and mistakes as HTML."""

from collections.abc import Collection
from html import escape

from cscore.data.drawing import colour
from cscore.data.records import Pair, Sentence
from cscore.results.mistakes import Mistake
from cscore.text.turns import parse_turns

_CONTEXT = 10


def dialogue_html(premise: str, evidence: Collection[int] = ()) -> str:
    """`evidence` numbers turns from 1."""
    return "".join(
        f'<div class="turn{" evidence" * (number in evidence)}">'
        f"<b><bdi>{escape(turn.speaker)}</bdi></b> <bdi>{escape(turn.text)}</bdi></div>"
        for number, turn in enumerate(parse_turns(premise), start=1)
    )


def mistake_html(item: Sentence | Pair, mistake: Mistake) -> str:
    place = f", at {mistake.direction}" if mistake.direction else ""
    note = escape(f"gold {mistake.gold}, predicted {mistake.predicted}{place}")
    if isinstance(item, Pair):
        claim = f"<mark><bdi>{escape(item.hypothesis)}</bdi> <small>{note}</small></mark>"
        return f'<div class="case">{dialogue_html(item.premise)}{claim}</div>'
    start, end = max(0, mistake.index - _CONTEXT), mistake.index + _CONTEXT + 1
    words = ["…"] * (start > 0)
    for i, token in enumerate(item.tokens[start:end], start):
        word = f"<bdi {colour(item, i)}>{escape(token)}</bdi>"
        words.append(f"<mark>{word} <small>{note}</small></mark>" if i == mistake.index else word)
    return f'<div class="case">{" ".join(words + ["…"] * (end < len(item.tokens)))}</div>'
