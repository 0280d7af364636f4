"""The turns that an NLI model reads of a dialogue, and the prose in which it gets them."""

from collections.abc import Sequence
from dataclasses import replace

from cscore.data.records import Pair
from cscore.text.matching import by_relevance
from cscore.text.speakers import name_replacer, restated_turns, speakers_of
from cscore.text.turns import Turn, format_turns, parse_turns

Texts = tuple[str, str]


def closest_turns(pair: Pair, count: int) -> list[int]:
    """Their positions, the closest first."""
    return by_relevance(parse_turns(pair.premise), pair.hypothesis)[:count]


def restated(pair: Pair) -> Pair:
    return replace(pair, premise=format_turns(restated_turns(parse_turns(pair.premise))))


def passage(turns: Sequence[Turn], positions: Sequence[int], hypothesis: str) -> Texts:
    """Scripts write names in capitals, which a tokenizer would break into many pieces."""
    titled = name_replacer({key: name.title() for key, name in speakers_of(turns).items()})
    chosen = [turn for position, turn in enumerate(turns) if position in positions]
    text = " ".join(f'{t.speaker}: "{t.text}"' if t.speaker else t.text for t in chosen)
    return titled(text), titled(hypothesis)
