"""Normalizing labels, and converting entity schemes to BIO, in which B- opens every entity."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from unicodedata import normalize

from cscore.data.records import CONTRADICTION, ENTAILMENT, NO_ANSWER, VERDICTS, Sentence
from cscore.errors import InputError, some, warn
from cscore.text.languages import NEUTRAL, are_languages, language_code, neutral_class

# BILOU's U and L are BIOES's S and E.
_ENTITY_PREFIXES = {"B": "B", "I": "I", "E": "E", "S": "S", "L": "E", "U": "S"}
_UD_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
UD_TAGS = frozenset(_UD_TAGS.split())
PAIR_LABELS = {
    **{label: label for label in VERDICTS},
    "entailed": ENTAILMENT,
    "contradictory": CONTRADICTION,
}
# With fewer labels than this, their all being equal may be chance.
MIN_DUMMY_LABELS = 5
# What GLUECoS writes in the place of a deleted tweet.
NOT_FOUND = "not found"


def clean_label(layer: str, label: str, languages: Mapping[str, str]) -> str:
    """Normalize a label to a language code, a neutral class such as `ne`, or an upper-case tag. The
    user's `languages` win over the known spellings."""
    if (label := label.strip()) == NO_ANSWER:
        return label
    if layer == "lang":
        if label[:2] in ("B-", "I-") and label.lower() not in languages:
            raise InputError(f"{label[:40]!r} is no language. Name the columns with --columns.")
        return languages.get(label.lower()) or neutral_class(label) or language_code(label)
    if not label and layer == "pos":
        raise InputError(f"a {layer} label is empty. Give each token one.")
    if layer == "pos":
        return label.upper()
    if entity := entity_label(label or "O"):
        return entity
    raise InputError(f"{label[:40]!r} is not an entity label. Write O, B-TYPE or I-TYPE.")


def entity_label(label: str) -> str | None:
    """The label in BIOES, or None if it is no entity label."""
    prefix, dash, kind = (part.strip() for part in label.upper().partition("-"))
    if not dash:
        return {"O": "O", "OTHER": "O", NO_ANSWER: NO_ANSWER}.get(prefix)
    return f"{_ENTITY_PREFIXES[prefix]}-{kind}" if kind and prefix in _ENTITY_PREFIXES else None


def relabelled(written: Counter[str], languages: Mapping[str, str]) -> Counter[str]:
    """Count the tokens whose language label reading has mapped or merged with another. Merged
    neutral labels also get a warning, as they may have meant different things."""
    changes, spellings = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for label, count in written.items():
        code, spelling = clean_label("lang", label, languages), label.strip().lower()
        if spelling in languages:
            changes[f"language labels {spelling!r} read as {code}"] += count
        elif spelling.strip("_-"):
            spellings[code][spelling] += count
    for code, counts in spellings.items():
        if len(counts) > 1:
            if code == NEUTRAL:
                warn(f"The language labels {some(counts)} are read as one label, {NEUTRAL}.")
            for spelling in sorted(counts.keys() - {code}):
                changes[f"language labels {spelling!r} read as {code}"] += counts[spelling]
    return changes


def layer_of(values: Iterable[str], languages: Mapping[str, str]) -> str | None:
    """`ner` or `lang`, if the values clearly are such labels."""
    filled = [value.lower() for value in values if value]
    entities = [label for label in map(entity_label, filled) if label]
    if len(entities) > len(filled) / 2 and (set(entities) != {"O"} or set(filled) == {"o"}):
        return "ner"
    return "lang" if are_languages(filled, languages) else None


def unknown_message(labels: Sequence[str]) -> str:
    return (
        f"unknown labels count as languages: {some(labels)}. Say what they are with --languages "
        f"{labels[0][:40]}=CODE,... (`languages` in params.yaml). A neutral one is {NEUTRAL}."
    )


def class_key(label: object) -> str:
    """Normalize a text's label, so that `Good` and `good`, or `1.0` and `1`, are equal."""
    return re.sub(r"^(-?\d+)\.0$", r"\1", normalize("NFC", str(label).strip().casefold()))


def pair_label(label: object) -> str:
    spelling = str(label).strip().lower()
    if spelling not in PAIR_LABELS:
        shown = str(label)[:40]
        raise InputError(f"{shown!r} is not a label. Write one of {', '.join(VERDICTS)}.")
    return PAIR_LABELS[spelling]


def dummy_label(labels: Iterable[str], at_least: int) -> str | None:
    """The label that every item has, if any. Benchmarks hide their test labels that way."""
    first, count = None, 0
    for label in labels:
        if count and label != first:
            return None
        first, count = label, count + 1
    return first if count >= at_least else None


def from_bioes(tags: Sequence[str]) -> tuple[str, ...]:
    """Convert BIOES or IOE to BIO."""
    converted = []
    for before, tag in pairwise(("O", *tags)):
        opens = tag[0] in "BS" or before[0] in "ES" or before[2:] != tag[2:]
        converted.append(tag if tag in ("O", NO_ANSWER) else ("B" if opens else "I") + tag[1:])
    return tuple(converted)


def opened_by_inside(tags: Sequence[str]) -> int:
    """How many entities start with I-."""
    return sum(tag[0] == "I" and before[2:] != tag[2:] for before, tag in pairwise(("O", *tags)))


def is_iob1(sentences: Iterable[Sentence]) -> bool:
    """Whether entities start with I-, and B- only ever parts two neighbours of one type."""
    opened = False
    for tags in (sentence.ner for sentence in sentences if sentence.ner):
        if any(tag[0] == "B" and before[2:] != tag[2:] for before, tag in pairwise(("O", *tags))):
            return False
        opened = opened or opened_by_inside(tags) > 0
    return opened


def from_iob1(tags: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        f"B{tag[1:]}" if tag[0] == "I" and before[2:] != tag[2:] else tag
        for before, tag in pairwise(("O", *tags))
    )


def in_bio(gold: Sequence[Sentence]) -> Sequence[Sentence]:
    """Convert gold data if it is IOB1. This is not for predictions, whose opening I- may be
    wrong."""
    if not is_iob1(gold):
        return gold
    return [replace(s, ner=from_iob1(s.ner)) if s.ner else s for s in gold]
