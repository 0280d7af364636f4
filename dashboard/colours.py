"""Okabe and Ito's colours stand for languages, and Paul Tol's for everything else."""

from zlib import crc32

from cscore.text.languages import NEUTRAL

SERIES = ("#AA4499", "#44AA99", "#999933", "#CC6677", "#8877DD", "#888888")
_SPARE = _PINK, _SKY, _RED, _YELLOW = "#CC79A7", "#56B4E9", "#D55E00", "#F0E442"
# The two languages of each pair in the catalogue differ.
_LANGUAGES = {NEUTRAL: "#999999", "en": "#0072B2", "hi": "#E69F00", "es": "#009E73"}
_LANGUAGES |= {"bn": _PINK, "te": _RED, "tr": _RED, "de": _SKY, "ar": _PINK, "fr": _SKY}
_LANGUAGES |= {"lang1": _SKY, "lang2": _RED}


def of_language(code: str) -> str:
    return _LANGUAGES.get(code) or _SPARE[crc32(code.encode()) % len(_SPARE)]


def of_direction(direction: str) -> str:
    """That of the language switched to. Any other slice is grey."""
    return of_language(direction.partition(">")[2] or NEUTRAL)
