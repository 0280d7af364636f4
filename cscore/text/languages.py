"""The spellings of language labels, mapped to one code each or to neutral."""

from collections.abc import Mapping
from functools import lru_cache

from cscore.errors import InputError

NEUTRAL = "other"

_NEUTRAL_SYNONYMS = "neutral rest univ o _ -"
_SPELLINGS = {
    NEUTRAL: f"{_NEUTRAL_SYNONYMS} ne acro mixed ambiguous unk undef fw punct",
    "ar": "ara arabic",
    "bn": "ben bengali bangla",
    "de": "deu ger german deutsch",
    "en": "eng english",
    "es": "spa spanish español",
    "fr": "fra fre french français",
    "gu": "guj gujarati",
    "hi": "hin hindi हिंदी हिन्दी",
    "it": "ita italian italiano",
    "ja": "jpn japanese",
    "kn": "kan kannada",
    "ml": "mal malayalam",
    "mr": "mar marathi",
    "nep": "nepali",  # `ne` marks a named entity in most corpora
    "nl": "nld dutch nederlands",
    "pa": "pan punjabi",
    "pt": "por portuguese português",
    "ru": "rus russian",
    "sw": "swa swahili",
    "ta": "tam tamil",
    "te": "tel telugu",
    "tl": "tgl tagalog",
    "tr": "tur turkish türkçe",
    "ur": "urd urdu",
    "zh": "zho chinese",
    "lang1": "",
    "lang2": "",
}
_CODES = {"": NEUTRAL} | {
    spelling: code for code, others in _SPELLINGS.items() for spelling in [code, *others.split()]
}


def language_code(label: str) -> str:
    """The code for a label. An unknown label is a language of its own, in lower case."""
    label = label.strip().lower()
    # `eng&spa` is a word of either language, and `en+bn_suffix` a word of both.
    return NEUTRAL if "&" in label or "+" in label else _CODES.get(label, label)


@lru_cache(maxsize=1024)
def is_neutral(label: str) -> bool:
    return language_code(label) == NEUTRAL


def neutral_class(label: str) -> str | None:
    """The label in lower case, if it is neutral and says more than `other`, as `ne` does."""
    label = label.strip().lower()
    plain = label in ("", NEUTRAL, *_NEUTRAL_SYNONYMS.split())
    return label if is_neutral(label) and not plain else None


def is_known(label: str) -> bool:
    return label.strip().lower() in _CODES


def own_codes(languages: Mapping[str, str]) -> dict[str, str]:
    """A user's map from label to code, with both sides in the form that cscore compares."""
    for label, code in languages.items():
        if code.strip().lower() in ("", "ne"):
            raise InputError(
                f"the language label {label!r} is mapped to {code!r}. "
                f"Write a code, {NEUTRAL} for neutral, or nep for Nepali."
            )
    return {label.strip().lower(): language_code(code) for label, code in languages.items()}
