"""A tagged sentence as HTML, for a notebook or the dashboard, with what its labels mean."""

from html import escape
from typing import TYPE_CHECKING
from zlib import crc32

from cscore.text.languages import NEUTRAL
from cscore.text.switch_points import DEFAULT_RULE, SwitchRule, switch_points

if TYPE_CHECKING:
    from cscore.data.records import Sentence

UNSURE = 0.7
# Okabe and Ito's colours. The two languages of each pair in the catalogue differ.
_PINK, _SKY, _RED, _YELLOW = "#CC79A7", "#56B4E9", "#D55E00", "#F0E442"
# Any other language mostly stands beside English, which is blue.
_SPARE = _PINK, _RED, _YELLOW
_LANGUAGES = {NEUTRAL: "#999999", "en": "#0072B2", "hi": "#E69F00", "es": "#009E73"}
_LANGUAGES |= {"bn": _PINK, "te": _RED, "tr": _RED, "de": _SKY, "ar": _PINK, "fr": _SKY}
_LANGUAGES |= {"lang1": _SKY, "lang2": _RED}
_STYLE = """<style>
.sentence { display: flex; flex-wrap: wrap; gap: .5em .3em; margin: .2em .2em 1.25em }
.sentence .word { padding: .3em .55em; border-radius: .4em; text-align: center; max-width: 100%;
  background: color-mix(in srgb, var(--c) 16%, transparent); border-bottom: 3px solid var(--c) }
.sentence .word > * { display: block; font-size: .75em; line-height: 1.65em; min-height: 1.65em }
.sentence .word .token { font-size: 1.1em; overflow-wrap: anywhere }
.sentence .lang { opacity: .75 }
.sentence .switch { outline: 2px solid var(--c) }
.sentence .switch .lang, .sentence .ner { opacity: 1; font-weight: 700 }
.sentence .unsure { text-decoration: underline dotted; text-underline-offset: 3px }
.sentence .differs { background: #8f76db55; border-radius: .25em; padding: 0 .2em }
.sentence .label { flex-basis: 100% }
</style>"""
# The labels of Universal Dependencies and of the catalogue's corpora.
_MEANINGS = {
    "lang": "en English; hi Hindi; es Spanish; bn Bengali; te Telugu; tr Turkish; de German; "
    "ar Arabic; fr French; other no language of its own, such as a name, a number or a sign",
    "pos": "ADJ adjective; ADP preposition or postposition; ADV adverb; AUX auxiliary verb; "
    "CCONJ coordinating conjunction; CONJ conjunction; DET determiner; INTJ interjection; "
    "NOUN noun; NUM numeral; PART particle; PART_NEG negation; PRON pronoun; PRON_WH question "
    "word; PROPN proper noun; PUNCT punctuation; SCONJ subordinating conjunction; SYM symbol; "
    "VERB verb; X anything else; G_N noun; G_V verb; G_J adjective; G_R adverb; G_PRP pronoun; "
    "G_PRT particle; G_SYM quantifier; G_X anything else; PSP preposition or postposition; "
    "DT demonstrative; CC conjunction; E emoticon; U link; @ mention; # hashtag; $ numeral",
    "ner": "O no entity; PER person; LOC place; ORG organisation; GROUP group; PROD product; "
    "TITLE title of a work; EVENT event; TIME time; COMP company; OTHER other entity",
}
_GLOSSARY = {
    (layer, label): text
    for layer, entries in _MEANINGS.items()
    for label, _, text in (entry.partition(" ") for entry in entries.split("; "))
}
_PARTS = {"B-": "first word", "I-": "further word"}


def meaning(layer: str, label: str) -> str:
    """What a label means. It is empty for one that is not known."""
    if layer == "ner" and label[:2] in _PARTS:
        return f"{_GLOSSARY.get((layer, label[2:]), label[2:])}, {_PARTS[label[:2]]}"
    return _GLOSSARY.get((layer, label), "")


def of_language(code: str) -> str:
    """A language's colour."""
    return _LANGUAGES.get(code) or _SPARE[crc32(code.encode()) % len(_SPARE)]


def colour(sentence: "Sentence", index: int) -> str:
    return f'style="--c:{of_language(sentence.lang[index] if sentence.lang else NEUTRAL)}"'


def sentence_html(
    sentence: "Sentence", other: "Sentence | None" = None, rule: SwitchRule = DEFAULT_RULE
) -> str:
    """Draw a sentence, marking switch points, unsure labels and labels that differ in `other`."""
    switches = {point.index: point.direction for point in switch_points(sentence.lang or (), rule)}
    confidence = sentence.confidence or {}

    def line(layer: str, i: int) -> str:
        label = getattr(sentence, layer)[i]
        shown = switches.get(i, label).replace(">", " → ") if layer == "lang" else label
        kinds, hints = [layer], [meaning(layer, label)]
        if other and getattr(other, layer) and getattr(other, layer)[i] != label:
            kinds.append("differs")
        if layer in confidence:
            hints.append(f"{confidence[layer][i]:.0%}")
            if confidence[layer][i] < UNSURE:
                kinds.append("unsure")
                shown += f" {hints[-1]}"
        shown = "" if kinds == ["ner"] and label == "O" else shown
        hint = escape(", ".join(filter(None, hints)))
        return f'<span class="{" ".join(kinds)}" title="{hint}">{escape(shown)}</span>'

    words = []
    for i, token in enumerate(sentence.tokens):
        lines = [line(layer, i) for layer in ("lang", "pos", "ner") if getattr(sentence, layer)]
        lines.insert(bool(sentence.lang), f'<span class="token" dir="auto">{escape(token)}</span>')
        kind = "word switch" if i in switches else "word"
        words.append(f'<div class="{kind}" {colour(sentence, i)}>{"".join(lines)}</div>')
    if sentence.label is not None:
        differs = " differs" * bool(other and other.label not in (None, sentence.label))
        probability = "" if sentence.probability is None else f" {sentence.probability:.0%}"
        words.append(
            f'<div class="label{differs}"><b>{escape(sentence.label)}</b>{probability}</div>'
        )
    return f'<div class="sentence">{"".join(words)}{_STYLE}</div>'
