"""A tagged sentence as HTML, with its languages and switch points marked."""

from html import escape

from cscore.corpus.records import Sentence
from cscore.switching.languages import NEUTRAL
from cscore.switching.switch_points import switch_points
from dashboard.charts import PALETTE

STYLE = """<style>
.sentence { display: flex; flex-wrap: wrap; gap: .5rem .3rem; margin-bottom: 1.25rem }
.word { padding: .3rem .55rem; border-radius: .4rem; text-align: center; max-width: 100%;
  background: color-mix(in srgb, var(--c) 16%, transparent); border-bottom: 3px solid var(--c) }
.word > * { display: block; font-size: .72rem; line-height: 1.25rem; min-height: 1.25rem }
.word .token { font-size: 1.1rem; line-height: 1.7rem; overflow-wrap: anywhere }
.word .lang { opacity: .75 }
.word.switch { outline: 2px solid var(--c) }
.word.switch .lang, .word .ner { opacity: 1; font-weight: 700 }
</style>"""
_COLOURS = {NEUTRAL: "#999999", "en": PALETTE[0], "hi": PALETTE[1], "es": PALETTE[2]}


def sentence_html(sentence: Sentence) -> str:
    switches = {point.index: point.direction for point in switch_points(sentence.lang or ())}
    words = []
    for i, token in enumerate(sentence.tokens):
        language = sentence.lang[i] if sentence.lang else NEUTRAL
        lines = {
            "lang": sentence.lang and switches.get(i, language).replace(">", " → "),
            "token": token,
            "pos": sentence.pos and sentence.pos[i],
            "ner": sentence.ner and ("" if sentence.ner[i] == "O" else sentence.ner[i]),
        }
        body = "".join(
            f'<span class="{kind}" dir="auto">{escape(line)}</span>'
            for kind, line in lines.items()
            if isinstance(line, str)
        )
        kind = "word switch" if i in switches else "word"
        words.append(f'<div class="{kind}" style="--c:{_colour(language)}">{body}</div>')
    return f'<div class="sentence">{"".join(words)}</div>'


def _colour(language: str) -> str:
    spare = PALETTE[3:]
    return _COLOURS.get(language) or spare[sum(language.encode()) % len(spare)]
