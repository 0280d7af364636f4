"""Labels that doccano, Label Studio, spaCy and Prodigy give as spans of characters."""

from typing import Any

from cscore.errors import InputError
from cscore.text.tokenizer import token_spans


def as_span(item: Any) -> tuple[int, int, str] | None:
    """The start, end and label."""
    match item:
        case (
            [int(start), int(end), str(label)]
            | {"start": int(start), "end": int(end), "label": str(label)}
            | {"start": int(start), "end": int(end), "labels": [str(label)]}
            | {"start_offset": int(start), "end_offset": int(end), "label": str(label)}
        ):
            return start, end, label
    return None


def labelled_tokens(
    text: str, items: list[Any], entities: bool
) -> tuple[tuple[str, ...], tuple[tuple[int, int], ...], list[str]]:
    """The tokens, offsets and labels of a text. A span that ends within a word splits it."""
    spans = []
    for item in items:
        span = as_span(item)
        quoted = item.get("text") if isinstance(item, dict) else None
        if not span or (quoted and text[span[0] : span[1]].split() != str(quoted).split()):
            raise InputError(f"{str(item)[:80]} is no span of the text. Count in characters.")
        spans.append(span)
    parts, done = [], 0
    for start, end, label in sorted(set(spans)):
        if not done <= start < end <= len(text):
            raise InputError(
                f"the span {start} to {end} overlaps another, or is not within the text. "
                "Give each word at most one label."
            )
        parts += [(done, start, ""), (start, end, label)]
        done = end
    tokens, offsets, labels = list[str](), list[tuple[int, int]](), list[str]()
    for start, end, label in [*parts, (done, len(text), "")]:
        words, places = token_spans(text[start:end])
        tokens += words
        offsets += ((start + a, start + b) for a, b in places)
        labels += (
            f"{'I' if i else 'B'}-{label}" if label and entities else label
            for i in range(len(words))
        )
    return tuple(tokens), tuple(offsets), labels
