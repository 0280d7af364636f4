"""Training data that favours a switch direction, beyond the choice of pool sentences."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from cscore.data.records import Sentence
from cscore.errors import InputError
from cscore.models.wording import hinglish
from cscore.text.switch_points import SwitchRule, switch_points

# Shorter words are mostly function words, which a dictionary gets wrong.
_FEWEST_LETTERS = 4


def emphasised(sentence: Sentence, direction: str, rule: SwitchRule, weight: int) -> Sentence:
    """The sentence with `weight` times the loss at each word that it switches to that way."""
    points = switch_points(sentence.lang or (), rule)
    if weight == 1 or not (places := {p.index for p in points if p.direction == direction}):
        return sentence
    before = enumerate(sentence.loss_weights or [1] * len(sentence.tokens))
    return replace(
        sentence, loss_weights=tuple(x * weight if i in places else x for i, x in before)
    )


def swapped(labelled: Sequence[Sentence], direction: str, count: int, seed: int) -> list[Sentence]:
    """Up to `count` new switches, each to another word: a sentence with one word translated. That
    word keeps its tag, and no other counts in the loss."""
    old, _, new = direction.partition(">")
    translate, made = _translator(old, new), dict[str, Sentence]()
    places = [(s, i) for s in labelled for i in range(1, len(s.tokens)) if _at(s, i) == (old, old)]
    for sentence, i in random.Random(seed).sample(places, len(places)):
        if len(made) == count:
            break
        if len(word := sentence.tokens[i].lower()) >= _FEWEST_LETTERS and (own := translate(word)):
            tokens, lang = [*sentence.tokens], [*sentence.labels("lid")]
            tokens[i], lang[i] = own, new
            weights = tuple(int(place == i) for place in range(len(tokens)))
            changes = replace(sentence, tokens=(*tokens,), lang=(*lang,), loss_weights=weights)
            made.setdefault(own, replace(changes, id=f"{sentence.id}-swap{i}"))
    return [*made.values()]


def _at(sentence: Sentence, place: int) -> tuple[str, ...]:
    """The languages of a word and of the one before it."""
    return sentence.labels("lid")[place - 1 : place + 1]


def _translator(old: str, new: str) -> Callable[[str], str | None]:
    """Hindi is in Roman letters on both sides."""
    if {old, new} != {"en", "hi"}:
        raise InputError(f"swaps has a dictionary for en and hi alone, not for {old}>{new}. Set 0.")
    words, script = hinglish.dictionary(new).words, hinglish.transliterator()[0]
    if new == "en":
        return lambda word: words.get(script.to_devanagari(word))
    return lambda word: script.romanised(words[word]) if word in words else None
