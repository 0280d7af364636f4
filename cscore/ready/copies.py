"""Copies of training sentences as other people would write them."""

import random
from collections.abc import Callable
from dataclasses import replace
from itertools import repeat

from cscore.data.records import Sentence
from cscore.text.romanisation import INDIC, spellings, typed_as


def respelt(sentence: Sentence, spell: Callable[[str], str]) -> Sentence:
    return replace(sentence, tokens=tuple(map(spell, sentence.tokens)))


def lowered(sentence: Sentence) -> Sentence:
    return respelt(sentence, str.lower)


def capitalised(sentence: Sentence) -> Sentence:
    first, *rest = sentence.tokens
    return replace(sentence, tokens=(first[:1].upper() + first[1:], *rest))


def typed(sentence: Sentence) -> Sentence:
    """In Roman letters, with each word in one of its likely spellings."""
    draw = random.Random(sentence.id)

    def spell(word: str) -> str:
        ways = spellings(word) if INDIC.match(word) else {word: 1}
        return draw.choices([*ways], [*ways.values()])[0] or word

    return respelt(sentence, spell)


def in_devanagari(sentence: Sentence) -> Sentence:
    """Its names and its Hindi words, each as the commonest word that may be typed so. Without
    language ids, a word is Hindi if it is commoner there than in English."""
    import wordfreq

    def spell(word: str, tag: str, code: str | None) -> str:
        share, native = typed_as().get(word.lower(), (0, word))
        hindi = code == "hi" if code else share > wordfreq.word_frequency(word, "en")
        return native if hindi or tag == "PROPN" or tag[:2] in ("B-", "I-") else word

    tags, codes = sentence.pos or sentence.labels("ner"), sentence.lang or repeat(None)
    return replace(sentence, tokens=tuple(map(spell, sentence.tokens, tags, codes)))
