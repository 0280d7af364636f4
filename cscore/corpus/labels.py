"""Labels as people write them, brought to the form that cscore stores."""

from functools import lru_cache

from cscore.corpus.records import CONTRADICTION, ENTAILMENT
from cscore.errors import InputError
from cscore.switching.languages import language_code

_BIO_PREFIX = {"B": "B", "S": "B", "U": "B", "I": "I", "E": "I", "L": "I"}
_PAIR_LABELS = {
    ENTAILMENT: ENTAILMENT,
    "entailed": ENTAILMENT,
    CONTRADICTION: CONTRADICTION,
    "contradictory": CONTRADICTION,
}


@lru_cache(maxsize=4096)
def clean_label(layer: str, label: str) -> str:
    label = label.strip()
    if layer == "lang":
        return language_code(label)
    if not label:
        raise InputError(f"a {layer} label is empty. Give each token one.")
    return _bio(label) if layer == "ner" else label


def _bio(label: str) -> str:
    if label.lower() in ("o", "other"):
        return "O"
    prefix, _, kind = label.partition("-")
    if not kind or prefix.upper() not in _BIO_PREFIX:
        raise InputError(f"{label!r} is not an entity label. Write O, B-TYPE or I-TYPE.")
    return f"{_BIO_PREFIX[prefix.upper()]}-{kind}"


def pair_label(label: object) -> str:
    spelling = str(label).strip().lower()
    if spelling not in _PAIR_LABELS:
        raise InputError(f"{label!r} is not a label. Write {ENTAILMENT} or {CONTRADICTION}.")
    return _PAIR_LABELS[spelling]
