"""The spellings of language labels, mapped to one code each or to neutral."""

NEUTRAL = "other"

_SPELLINGS = {
    NEUTRAL: "rest univ ne acro mixed ambiguous unk undef fw punct o _ -",
    "en": "eng english",
    "hi": "hin hindi",
    "es": "spa spanish",
    "bn": "ben bengali bangla",
    "te": "tel telugu",
    "ta": "tam tamil",
    "ar": "ara arabic",
    "fr": "fra fre french",
    "de": "deu ger german",
    "tr": "tur turkish",
    "lang1": "",
    "lang2": "",
}
_CODES = {"": NEUTRAL} | {
    spelling: code for code, others in _SPELLINGS.items() for spelling in [code, *others.split()]
}


def language_code(label: str) -> str:
    """The code for a label. An unknown label is a language of its own, in lower case."""
    label = label.strip().lower()
    return _CODES.get(label, label)


def is_known(label: str) -> bool:
    return label.strip().lower() in _CODES
