"""The spellings of language labels, mapped to one code each or to neutral."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from cscore.errors import InputError

NEUTRAL = "other"
MAX_LANGUAGES = 50

_NEUTRAL_SYNONYMS = "neutral rest univ oth others zxx o _ -"
# The usual spellings. They need no look-up, and go before ISO 639.
_SPELLINGS = {
    NEUTRAL: f"{_NEUTRAL_SYNONYMS} ne acro mixed ambiguous unk undef fw punct "
    "mix mul amb und unknown emt emoji",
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
    "msa": "",  # Modern Standard Arabic in this field, and not Malay
    "lang1": "",
    "lang2": "",
}
_CODES = {"": NEUTRAL} | {
    spelling: code for code, others in _SPELLINGS.items() for spelling in [code, *others.split()]
}


# Codes and names of languages that are far more often tags.
_TAGS = {"nn", "to", "per", "sg", "na", "label", "male"}


def language_code(label: str) -> str:
    """The shortest code for a label. An unknown label is a language of its own, in lower case."""
    label = label.strip().lower()
    return NEUTRAL if is_neutral(label) else _CODES.get(label) or _iso_code(label) or label


@lru_cache(maxsize=1024)
def is_neutral(label: str) -> bool:
    """Also a word of either language (`eng&spa`), of both (`en+bn`, `hi-en`, `MIX_ID_EN`), and a
    name in one (`NE.DE`)."""
    label = label.strip().lower()
    first, *rest = re.split(r"[._-]", label)
    if "&" in label or "+" in label or _CODES.get(first) == NEUTRAL:
        return True
    both = len(rest) == 1 and rest[0] in _CODES.keys() - {"", "msa"} and is_known(first)
    return both and language_code(first) != _CODES[rest[0]]


def neutral_class(label: str) -> str | None:
    """The label in lower case, if it is neutral and says more than `other`, as `ne` does."""
    label = label.strip().lower()
    plain = label in ("", NEUTRAL, *_NEUTRAL_SYNONYMS.split())
    return label if is_neutral(label) and not plain else None


def is_known(label: str) -> bool:
    """Whether it is neutral or plainly a language. `adj`, `sym` and nearly any three letters are a
    code too, so such a code counts only if CLDR lists speakers for it."""
    label = label.strip().lower()
    if label in _CODES or is_neutral(label):
        return True
    import langcodes

    code = None if label in _TAGS else _base_code(label)
    return bool(code and (len(label) != 3 or langcodes.get(code).speaking_population()))


def are_languages(labels: Collection[str], own: Collection[str] = ()) -> bool:
    """Whether a column's labels, in lower case, are languages: most are usual spellings or the
    user's `own`, or nearly all are codes or names and one is plainly a language."""
    different = set(labels)
    if len(different) > 2 * MAX_LANGUAGES:
        return False
    usual = {label for label in different if label in own or label in _CODES}
    spoken = any(label in own or not is_neutral(label) for label in usual)
    if spoken and sum(label in usual for label in labels) > len(labels) / 2:
        return True
    known = usual | {label for label in different if is_neutral(label) or _base_code(label)}
    if sum(label in known for label in labels) < 0.9 * len(labels):
        return False
    return any(is_known(label) and not is_neutral(label) for label in known)


def _base_code(label: str) -> str | None:
    """Also of a code with a script or region, such as `hi-latn`."""
    first = re.split(r"[_-]", label)[0]
    return _iso_code(first if len(first) <= 3 else label)


@lru_cache(maxsize=1024)
def _iso_code(label: str) -> str | None:
    """The code of a language that is given by its ISO 639 code, its English name or its own."""
    import langcodes

    if re.fullmatch("[a-z]{2,3}", label):
        code = langcodes.Language.get(label).language if langcodes.tag_is_valid(label) else None
        # Retired codes such as `in` and `adp` lead to other languages' codes.
        own = code and {code, *(langcodes.get(code).to_alpha3(variant=v) for v in "TB")}
        return code if own and label in own else None
    try:
        language = langcodes.find(label)
    except LookupError:
        return None
    # `find` also takes any text that starts with a name.
    exact = label in (language.display_name().lower(), language.autonym().lower())
    return {"ne": "nep"}.get(str(language), str(language)) if exact else None


def own_codes(languages: Mapping[str, str]) -> dict[str, str]:
    """A user's map from label to code, with both sides in the form that cscore compares."""
    for label, code in languages.items():
        if code.strip().lower() in ("", "ne"):
            raise InputError(
                f"the language label {label!r} is mapped to {code!r}. "
                f"Write a code, {NEUTRAL} for neutral, or nep for Nepali."
            )
    return {label.strip().lower(): language_code(code) for label, code in languages.items()}
