"""Sentences and dialogues as HTML, with languages, switch points and mistakes marked."""

from collections.abc import Collection, Mapping, Sequence
from html import escape

from cscore.data.records import LAYERS, Pair, Sentence
from cscore.results.mistakes import Mistake
from cscore.text.languages import NEUTRAL
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule, switch_points
from cscore.text.turns import parse_turns
from dashboard.colours import of_language

UNSURE = 0.7
_CONTEXT = 10
Confidence = Mapping[str, Sequence[float]]


def sentence_html(
    sentence: Sentence,
    confidence: Confidence | None = None,
    other: Sentence | None = None,
    rule: SwitchRule = DEFAULT_RULE,
) -> str:
    """`confidence` is by layer. Labels that differ from those of `other` stand out."""
    switches = {point.index: point.direction for point in switch_points(sentence.lang or (), rule)}

    def line(layer: str, i: int) -> str:
        label = getattr(sentence, layer)[i]
        shown = switches.get(i, label).replace(">", " → ") if layer == "lang" else label
        kinds, hint = [layer], ""
        if other and getattr(other, layer) and getattr(other, layer)[i] != label:
            kinds.append("differs")
        if confidence and layer in confidence:
            hint = f"{confidence[layer][i]:.0%}"
            if confidence[layer][i] < UNSURE:
                kinds.append("unsure")
                shown += f" {hint}"
        shown = "" if kinds == ["ner"] and label == "O" else shown
        return f'<span class="{" ".join(kinds)}" title="{hint}">{escape(shown)}</span>'

    words = []
    for i, token in enumerate(sentence.tokens):
        lines = [line(layer, i) for layer in LAYERS if getattr(sentence, layer)]
        lines.insert(bool(sentence.lang), f'<span class="token" dir="auto">{escape(token)}</span>')
        kind = "word switch" if i in switches else "word"
        words.append(f'<div class="{kind}" {_colour(sentence, i)}>{"".join(lines)}</div>')
    return f'<div class="sentence">{"".join(words)}</div>'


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
        word = f"<bdi {_colour(item, i)}>{escape(token)}</bdi>"
        words.append(f"<mark>{word} <small>{note}</small></mark>" if i == mistake.index else word)
    return f'<div class="case">{" ".join(words + ["…"] * (end < len(item.tokens)))}</div>'


def _colour(sentence: Sentence, index: int) -> str:
    return f'style="--c:{of_language(sentence.lang[index] if sentence.lang else NEUTRAL)}"'
