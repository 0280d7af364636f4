"""How people type Hindi and its neighbours in Roman letters, by rule and with no training data."""

import heapq
import unicodedata
from functools import cache, lru_cache

import regex

from cscore.text.scripts import script_of

INDIC = regex.compile(r"[\u0900-\u0d7f]")
_KEPT = 12
_LONGEST_WORD = 40
# A letter's sound. A capital is a long vowel, or one of the sounds in _TYPED.
_CONSONANTS = dict(
    zip(
        "कखगघङचछजझञटठडढणतथदधनपफबभमयरलळऴवशषसह",
        "k kh g gh n ch C J jh n t th d dh n t th d dh n p F b bh m y r l l zh V sh sh s h".split(),  # noqa: SIM905
        strict=True,
    )
)
_SOUNDS = ["A", "i", "I", "u", "U", "ri", "e", "e", "e", "E", "o", "o", "o", "O"]
_SIGNS = dict(zip("ािीुूृॅॆेैॉॊोौ्", [*_SOUNDS, ""], strict=True))
_OTHERS = dict(zip("अआइईउऊऋऍऎएऐऑऒओऔंँः।॥", ["a", *_SOUNDS, *"NNh.."], strict=True))
_DOTTED = {"क": "Q", "ज": "z", "फ": "f", "ड": "R", "ढ": "dh"}
_SYLLABLE = regex.compile(f"([{''.join(_CONSONANTS)}])(़?)([{''.join(_SIGNS)}]?)|.", regex.S)
_V, _C = "[aAiIuUeEoOə]", "(?:[^aAiIuUeEoOəNh]h?|h)"
# Hindi drops the built-in vowel ə at a word's end, and between single consonants from the right.
_SILENT = regex.compile(f"(?r)(?<={_V}.+)ə$|(?<={_V}N?{_C})ə(?={_C}{_V})")
# The ways to type a sound, each with a rough probability. ^ and $ are a word's edges.
_TYPED: dict[str, dict[str, float]] = {
    "^Vəh$": {"wo": 0.6, "vo": 0.2, "woh": 0.2},
    "^yəh$": {"ye": 0.7, "yeh": 0.3},
    "^A": {"aa": 0.6, "a": 0.4},
    "A$": {"a": 0.95, "aa": 0.05},
    "I$": {"i": 0.9, "ee": 0.04, "y": 0.03, "": 0.03},
    "e$": {"e": 0.8, "ey": 0.05, "ay": 0.05, "": 0.1},
    "E$": {"ai": 0.6, "e": 0.15, "": 0.2, "ay": 0.05},
    "o$": {"o": 0.9, "oh": 0.06, "ou": 0.04},
    "eN$": {"ein": 0.4, "e": 0.35, "en": 0.07, "ai": 0.07, "ei": 0.06, "": 0.05},
    "IN$": {"i": 0.75, "in": 0.25},
    "UN$": {"oon": 0.36, "u": 0.34, "un": 0.25, "oo": 0.05},
    "N$": {"n": 0.55, "": 0.45},
    "ie": {"iye": 0.8, "ie": 0.2},
    "əe": {"aye": 0.7, "ae": 0.15, "ye": 0.15},
    "Ae": {"aye": 0.7, "ae": 0.15, "aaye": 0.15},
    "Nb": {"mb": 0.9, "nb": 0.1},
    "chch": {"ch": 0.55, "cch": 0.45},
    "chC": {"ch": 0.5, "cch": 0.3, "chh": 0.2},
    "Jn": {"gy": 0.8, "jn": 0.2},
    "əh": {"ah": 0.55, "eh": 0.15, "h": 0.2, "oh": 0.1},
    "ə": {"a": 0.75, "": 0.2, "u": 0.05},
    "Ô": {"o": 0.7, "a": 0.3},
    "A": {"a": 0.65, "aa": 0.35},
    "I": {"i": 0.65, "ee": 0.35},
    "U": {"u": 0.65, "oo": 0.35},
    "E": {"ai": 0.7, "e": 0.3},
    "O": {"au": 0.65, "o": 0.35},
    "N": {"n": 0.85, "": 0.15},
    "C": {"ch": 0.65, "chh": 0.35},
    "F": {"ph": 0.55, "f": 0.45},
    "J": {"j": 0.85, "z": 0.15},
    "Q": {"k": 0.6, "q": 0.4},
    "R": {"d": 0.7, "r": 0.3},
    "V": {"w": 0.55, "v": 0.45},
}
_UNIT = regex.compile("|".join([*map(regex.escape, _TYPED), "."]), regex.S)


def spellings(word: str) -> dict[str, float]:
    """The likeliest spellings of a word of an Indian script, best first, with probabilities."""
    found = [(1.0, "")]
    for unit in _UNIT.findall(f"^{_sounds(word)}$"):
        choices = _TYPED.get(unit, {unit.strip("^$"): 1}).items()
        found = heapq.nlargest(_KEPT, [(p * q, a + b) for p, a in found for b, q in choices])
    return {spelling: probability for probability, spelling in found}


@lru_cache(maxsize=100_000)
def romanised(word: str) -> str:
    """The usual Roman spelling of a word in an Indian script. Any other comes back as it is."""
    return next(iter(spellings(word))) or word if INDIC.match(word) else word


@cache
def typed_as(commonest: int = 25_000) -> dict[str, tuple[float, str]]:
    """For a Roman spelling, how common its likeliest Hindi word is in it, and that word."""
    import wordfreq

    scored = (
        (wordfreq.word_frequency(word, "hi") * probability, spelling, word)
        for word in filter(INDIC.match, wordfreq.top_n_list("hi", commonest))
        for spelling, probability in spellings(word).items()
    )
    return {spelling: (share, word) for share, spelling, word in sorted(scored)}


def _sounds(word: str) -> str:
    # Unicode lays out the scripts from Bengali to Malayalam as it does Devanagari.
    letters = unicodedata.normalize("NFC", word[:_LONGEST_WORD])
    letters = INDIC.sub(lambda match: chr(0x900 + ord(match[0]) % 0x80), letters.lower())
    sounds, dropped = _SYLLABLE.sub(_sound, letters), 1
    while dropped:
        sounds, dropped = _SILENT.subn("", sounds, count=1)
    return str(sounds.replace("ə", "Ô") if script_of(word) == "Bengali" else sounds)


def _sound(syllable: regex.Match) -> str:
    consonant, dot, sign = syllable.groups()
    if consonant:
        return ((dot and _DOTTED.get(consonant)) or _CONSONANTS[consonant]) + _SIGNS.get(sign, "ə")
    other = syllable[0]
    return _OTHERS.get(other) or str(unicodedata.digit(other, other if other.isascii() else ""))
