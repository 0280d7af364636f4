"""The schemes for marking entities. cscore works in BIO, where B- opens every entity."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from cscore.data.records import NO_ANSWER, Sentence


def from_bioes(tags: Sequence[str]) -> tuple[str, ...]:
    """BIO with the same entities. Also for IOE, which marks their ends alone."""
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
    """Gold data, converted if it is IOB1. In predictions, an opening I- may be a mistake."""
    if not is_iob1(gold):
        return gold
    return [replace(s, ner=from_iob1(s.ner)) if s.ner else s for s in gold]
