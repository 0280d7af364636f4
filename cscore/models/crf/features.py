"""Word and character features for the CRF.

Stored models hold weights by feature name, so a change to what a name means needs a new
model format.
"""

import re
import string
from collections.abc import Sequence
from functools import lru_cache

_REPEATS = re.compile(r"(.)\1+")
_VOWELS = re.compile(r"(?<=.)[aeiouyh]")
_LONGEST_WORD = 40
_EDGE = "<edge>"
# A first word that is one of these is no text, but names the sentence's source. Every encoder has
# a piece for each sign, and none counts as a word that it has read.
SOURCE_MARKS = [f"\N{INVISIBLE SEPARATOR}{sign}" for sign in string.punctuation]
# A larger value makes a feature cheaper to use under the regularisation that all share.
_STRONG, _PLAIN, _WEAK = 2.0, 1.0, 0.5


def sentence_features(words: Sequence[str]) -> list[dict[str, float]]:
    if words and words[0] in SOURCE_MARKS:
        return _with_copies(words[0], _text_features(words[1:]))
    return _text_features(words)


def _text_features(words: Sequence[str]) -> list[dict[str, float]]:
    forms = [_EDGE, _EDGE, *map(_form, words), _EDGE, _EDGE]
    shapes = [_EDGE, *map(_shape, words), _EDGE]
    rows = []
    for i, word in enumerate(words):
        far_left, left, form, right, far_right = forms[i : i + 5]
        context = {
            f"-1={left}": _PLAIN,
            f"+1={right}": _PLAIN,
            f"-1shape={shapes[i]}": _PLAIN,
            f"+1shape={shapes[i + 2]}": _PLAIN,
            f"-2={far_left}": _WEAK,
            f"+2={far_right}": _WEAK,
            f"-1,0={left} {form}": _WEAK,
            f"0,+1={form} {right}": _WEAK,
        }
        rows.append(own_features(word) | context)
    return rows


def _with_copies(mark: str, rows: list[dict[str, float]]) -> list[dict[str, float]]:
    """A source's own copy of each feature takes up what is peculiar to it (Daumé III, 2007)."""
    return [{mark: _STRONG}, *(row | {mark + name: x for name, x in row.items()} for row in rows)]


@lru_cache(maxsize=20_000)
def own_features(word: str) -> dict[str, float]:
    form = _form(word)
    # Romanised Hindi has no fixed spelling: nahi, nahii and nhi share a skeleton.
    squeezed = _REPEATS.sub(r"\1", form)
    marked = f"^{form}$"
    return {
        f"word={form}": _STRONG,
        f"squeezed={squeezed}": _STRONG,
        f"skeleton={_VOWELS.sub('', squeezed)}": _STRONG,
        f"shape={_shape(word)}": _STRONG,
        "bias": _PLAIN,
        f"cased={word[:_LONGEST_WORD]}": _PLAIN,
        f"length={min(len(word), 10)}": _PLAIN,
        **{f"prefix={form[:n]}": _PLAIN for n in (1, 3, 4) if len(form) > n},
        **{f"suffix={form[-n:]}": _PLAIN for n in (1, 3, 4) if len(form) > n},
        **{
            f"gram={marked[i : i + n]}": _WEAK
            for n in (2, 3, 4)
            for i in range(len(marked) - n + 1)
        },
    }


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
