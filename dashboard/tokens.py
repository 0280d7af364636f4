"""Dialogues, verdicts and mistakes as HTML."""

from collections.abc import Collection
from html import escape

from cscore.data.drawing import UNSURE, colour, meaning
from cscore.data.records import (
    CONTRADICTION,
    ENTAILMENT,
    LAYERS,
    NO_ANSWER,
    Pair,
    Sentence,
    Verdict,
)
from cscore.results.mistakes import Mistake
from cscore.text.turns import parse_turns

_CONTEXT = 10
_VERDICTS = {
    ENTAILMENT: ("#009E73", "✓ It follows"),
    CONTRADICTION: ("#D55E00", "✗ It is contradicted"),
    NO_ANSWER: ("#999999", "The model gave no answer"),
}


def dialogue_html(premise: str, evidence: Collection[int] = ()) -> str:
    """`evidence` numbers turns from 1."""
    return "".join(
        f'<div class="turn{" evidence" * (number in evidence)}">'
        f"<b><bdi>{escape(turn.speaker)}</bdi></b> <bdi>{escape(turn.text)}</bdi></div>"
        for number, turn in enumerate(parse_turns(premise), start=1)
    )


def verdict_html(verdict: Verdict) -> str:
    shade, words = _VERDICTS.get(verdict.label, ("#999999", "? The dialogue does not say"))
    detail = escape(verdict.label)
    if verdict.probability is not None:
        words += ", but the model is unsure" * (verdict.probability < UNSURE)
        detail += f", with a probability of {verdict.probability:.0%}"
    return f'<div class="verdict" style="--c:{shade}"><b>{words}</b>{detail}</div>'


def mistake_html(item: Sentence | Pair, mistake: Mistake) -> str:
    place = f", at {mistake.direction}" if mistake.direction else ""
    note = escape(f"gold {mistake.gold}, predicted {mistake.predicted}{place}")
    if isinstance(item, Pair):
        claim = f"<mark><bdi>{escape(item.hypothesis)}</bdi> <small>{note}</small></mark>"
        return f'<div class="case">{dialogue_html(item.premise)}{claim}</div>'
    start, end = max(0, mistake.index - _CONTEXT), mistake.index + _CONTEXT + 1
    labels = (mistake.gold, mistake.predicted)
    known = (
        f"{own}: {text}" for own in labels for layer in LAYERS if (text := meaning(layer, own))
    )
    note = f'<small title="{escape("; ".join(known))}">{note}</small>'
    words = ["…"] * (start > 0)
    for i, token in enumerate(item.tokens[start:end], start):
        word = f"<bdi {colour(item, i)}>{escape(token)}</bdi>"
        words.append(f"<mark>{word} {note}</mark>" if i == mistake.index else word)
    return f'<div class="case">{" ".join(words + ["…"] * (end < len(item.tokens)))}</div>'
