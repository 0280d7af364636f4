"""The spellings of language labels, mapped to one code each or to neutral; and names of pairs."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache

from cscore.errors import InputError

NEUTRAL = "other"
MAX_LANGUAGES = 50

_NEUTRAL_SYNONYMS = "neutral rest univ oth others zxx o _ -"
# The usual spellings. They need no look-up, and go before ISO 639.
_SPELLINGS = {
    NEUTRAL: f"{_NEUTRAL_SYNONYMS} ne acro mixed ambiguous unk undef fw punct "
    "mix mul amb und unknown emt emoji un universal undefined acronym punc punctuation "
    "sym symbol num number url mention hashtag emoticon",
    "ar": "ara arabic",
    "bn": "ben bengali bangla",
    "de": "deu ger german deutsch",
    "en": "eng english",
    "es": "spa spanish español castilian",
    "fa": "fas persian farsi",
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
    "pa": "pan punjabi panjabi",
    "pt": "por portuguese português",
    "ru": "rus russian",
    "sw": "swa swahili",
    "ta": "tam tamil",
    "te": "tel telugu",
    "tl": "tgl tagalog fil filipino",
    "tr": "tur turkish türkçe",
    "ur": "urd urdu",
    "zh": "zho chinese mandarin",
    "msa": "",  # Modern Standard Arabic in this field, and not Malay
    "lang1": "",
    "lang2": "",
}
_CODES = {"": NEUTRAL} | {
    spelling: code for code, others in _SPELLINGS.items() for spelling in [code, *others.split()]
}
# Second codes of a language, beyond those that CLDR folds into a macrolanguage, as cmn into zh.
_SECOND_CODES = {
    "fil": "tl",
    "hbs": "sh",
    "in": "id",
    "iw": "he",
    "ji": "yi",
    "jw": "jv",
    "mo": "ro",
    "nb": "no",
    "ne": "nep",
}
# Codes and names of languages that are far more often tags.
_TAGS = {"nn", "to", "in", "per", "sg", "na", "male"}
# A column with no more labels than these holds languages if one of them is a language's name.
_FEW_LABELS = 10
_PAIR = re.compile(r"([a-z]{2,3})-([a-z]{2,3})", re.IGNORECASE)


def language_code(label: str) -> str:
    """The one code of a label's language. An unknown label is a language of its own, in lower
    case."""
    label = label.strip().lower()
    return NEUTRAL if is_neutral(label) else _code_of(label) or label


@lru_cache(maxsize=1024)
def usual_code(label: str) -> str:
    """The one code of a label's language. A neutral or unknown label stays as it is."""
    return label if is_neutral(label) else _code_of(label.strip().lower()) or label


def language_name(code: str) -> str:
    """For a message: `Marathi (mr)`, or the code alone if it is no language's."""
    import langcodes

    return f"{langcodes.get(code).display_name()} ({code})" if _code_of(code) else repr(code)


def same_language(first: str, second: str) -> bool:
    """Whether two labels name one language, or varieties of one, as `en` and `en-US` do."""
    codes = {_base_code(code) or code for code in map(language_code, (first, second))}
    return len(codes) == 1


def unknown_languages(counts: Counter[str]) -> list[str]:
    """The labels that count as languages and name none. Beyond the two commonest, a label must be
    plainly a language."""
    ranked = [label for label, _ in counts.most_common() if not is_neutral(label)]
    main = [label for label in ranked[:2] if not (label in _CODES or _base_code(label))]
    return main + [label for label in ranked[2:] if not is_known(label)]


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
    """Whether it is neutral or plainly a language. `adj`, `det` and nearly any three letters are a
    code too, so such a code counts only if CLDR lists speakers for it."""
    label = label.strip().lower()
    if label in _CODES or is_neutral(label):
        return True
    import langcodes

    code = None if label in _TAGS else _base_code(label)
    return bool(code and (len(label) != 3 or langcodes.get(code).speaking_population()))


def are_languages(labels: Collection[str], user_labels: Collection[str] = ()) -> bool:
    """Whether a column's labels, in lower case, are languages: most are usual spellings or
    `user_labels`, or they are few and one is a name such as `english`, or nearly all are codes or
    names and one is plainly a language."""
    different = set(labels)
    if len(different) > 2 * MAX_LANGUAGES:
        return False
    usual = {label for label in different if label in user_labels or label in _CODES}
    spoken = any(label in user_labels or not is_neutral(label) for label in usual)
    if spoken and sum(label in usual for label in labels) > len(labels) / 2:
        return True
    names = (label for label in usual if len(label) > 3 and label.isalpha())
    if len(different) <= _FEW_LABELS and not all(map(is_neutral, names)):
        return True
    known = usual | {label for label in different if is_neutral(label) or _base_code(label)}
    if sum(label in known for label in labels) < 0.9 * len(labels):
        return False
    return any(is_known(label) and not is_neutral(label) for label in known)


def _base_code(label: str) -> str | None:
    """Also of a code with a region, such as `ar-dz`."""
    first = re.split(r"[_-]", label)[0]
    return _code_of(first if len(first) <= 3 else label)


def _code_of(label: str) -> str | None:
    """A script, as in `hi-latn`, makes no other language. A region may, so it is kept."""
    if label in _CODES:
        return _CODES[label]
    if scripted := re.fullmatch("([a-z]{2,3})[_-]([a-z]{4})", label):
        import langcodes

        return _code_of(scripted[1]) if langcodes.tag_is_valid(f"und-{scripted[2]}") else None
    return _iso_code(label)


@lru_cache(maxsize=1024)
def _iso_code(label: str) -> str | None:
    """The code of a language that is given by an ISO 639 code or a name."""
    import langcodes

    # There are languages named E and U, but a label so short is no name.
    code = _by_code(label) if len(label) <= 3 and label.isascii() else _by_name(label)
    if code is None:
        return None
    code = str(langcodes.get(code, normalize=False).prefer_macrolanguage())
    return _SECOND_CODES.get(code, code)


def _by_code(label: str) -> str | None:
    import langcodes

    if label in _SECOND_CODES or label in _SECOND_CODES.values():
        return label
    if not (re.fullmatch("[a-z]{2,3}", label) and langcodes.tag_is_valid(label)):
        return None
    if not (code := langcodes.Language.get(label).language):
        return None
    # Retired codes such as `adp` lead to other languages' codes.
    current = {code, *(langcodes.get(code).to_alpha3(variant=variant) for variant in "TB")}
    return code if label in current else None


def _by_name(label: str) -> str | None:
    """By its English name or its own. Many an everyday word, such as `label`, is the name of some
    language, so CLDR must list speakers for it."""
    import langcodes

    try:
        language = langcodes.find(label)
    except LookupError:
        return None
    # `find` also takes any text that starts with a name.
    exact = label in (language.display_name().lower(), language.autonym().lower())
    return str(language) if exact and language.speaking_population() else None


def own_codes(languages: Mapping[str, str]) -> dict[str, str]:
    """A user's map from label to code, with both sides in the form that cscore compares."""
    for label, code in languages.items():
        if code.strip().lower() in ("", "ne"):
            raise InputError(
                f"the language label {label!r} is mapped to {code!r}. "
                f"Write a code, {NEUTRAL} for neutral, or nep for Nepali."
            )
    return {label.strip().lower(): language_code(code) for label, code in languages.items()}


def pair_named(name: str) -> tuple[str, str] | None:
    """The two codes in a fixed order, with English last. None if the name is no pair's."""
    found = _PAIR.fullmatch(name)
    codes = {*map(code_in_pair, found.groups() if found else ())} - {NEUTRAL}
    ordered = sorted(codes, key=lambda code: (code == "en", code))
    return (ordered[0], ordered[1]) if len(ordered) == 2 else None


def code_in_pair(label: str) -> str:
    """Where only a language can be meant, `ne` is Nepali and marks no named entity."""
    return language_code("nep" if label.strip().lower() == "ne" else label)
