"""Word and character features for the CRF.

Stored models hold weights by feature name, so a change to what a name means needs a new
model format.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

_REPEATS = re.compile(r"(.)\1+")
_VOWELS = re.compile(r"(?<=.)[aeiouyh]")
_LONGEST_WORD = 40
_EDGE = "<edge>"


def sentence_features(words: Sequence[str]) -> list[list[str]]:
    forms = [_EDGE, _EDGE, *map(_form, words), _EDGE, _EDGE]
    shapes = [_EDGE, *map(_shape, words), _EDGE]
    rows = []
    for i, word in enumerate(words):
        far_left, left, form, right, far_right = forms[i : i + 5]
        rows.append(
            [
                *_own_features(word),
                f"-2={far_left}",
                f"-1={left}",
                f"+1={right}",
                f"+2={far_right}",
                f"-1,0={left} {form}",
                f"0,+1={form} {right}",
                f"-1suffix={left[-2:]}",
                f"+1suffix={right[-2:]}",
                f"-1shape={shapes[i]}",
                f"+1shape={shapes[i + 2]}",
                f"shapes={' '.join(shapes[i : i + 3])}",
            ]
        )
    return rows


@lru_cache(maxsize=100_000)
def _own_features(word: str) -> tuple[str, ...]:
    form = _form(word)
    # Romanised Hindi has no fixed spelling: nahi, nahii and nhi share a skeleton.
    squeezed = _REPEATS.sub(r"\1", form)
    marked = f"^{form}$"
    return (
        "bias",
        f"word={form}",
        f"cased={word[:_LONGEST_WORD]}",
        f"squeezed={squeezed}",
        f"skeleton={_VOWELS.sub('', squeezed)}",
        f"shape={_shape(word)}",
        f"length={min(len(word), 10)}",
        *(f"prefix={form[:n]}" for n in (1, 3, 4) if len(form) > n),
        *(f"suffix={form[-n:]}" for n in (1, 3, 4) if len(form) > n),
        *(f"gram={marked[i : i + 3]}" for i in range(len(marked) - 2)),
    )


@lru_cache(maxsize=100_000)
def _form(word: str) -> str:
    form = word[:_LONGEST_WORD].lower()
    return "http" if form.startswith(("http:", "https:", "www.", "pic.twitter")) else form


@lru_cache(maxsize=100_000)
def _shape(word: str) -> str:
    return _REPEATS.sub(r"\1", "".join(map(_kind_of, word[:_LONGEST_WORD])))[:5]


def _kind_of(character: str) -> str:
    if character.isdigit():
        return "9"
    if character.isalpha():
        return "A" if character.isupper() else "a" if character.islower() else "x"
    return character if character.isascii() else "x" if character < "\u2000" else "*"
