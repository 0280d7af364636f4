"""A turn as a narrator would report it: with names in the place of `I` and `you`."""

from collections.abc import Sequence

from cscore.text.lexicon import WORD
from cscore.text.lookalikes import senses
from cscore.text.speakers import name_key
from cscore.text.turns import Turn


def _forms(table: dict[str, str]) -> dict[str, str]:
    return {word: form for form, words in table.items() for word in words.split()}


_OF_SPEAKER = _forms(
    {
        "{}": "main hum ham apun i",
        "{} ne": "maine mainey humne humney",
        "{} ko": "mujhe mujhey mujhko humko hume humein hamein",
        "{} se": "mujhse humse",
        "{} ka": "mera humara hamara",
        "{} ki": "meri humari hamari",
        "{} ke": "mere merey humare hamare",
        "{}'s": "my",
        "{} is": "i'm",
        "{} will": "i'll",
        "{} has": "i've",
    }
)
_OF_LISTENER = _forms(
    {
        "{}": "tu tum aap you",
        "{} ne": "tune tumne aapne",
        "{} ko": "tujhe tujhko tumhe tumhein tumko aapko",
        "{} se": "tujhse tumse aapse",
        "{} ka": "tera tumhara tumhaara aapka",
        "{} ki": "teri tumhari tumhaari aapki",
        "{} ke": "tere tumhare tumhaare aapke",
        "{}'s": "your",
        "{} is": "you're",
        "{} will": "you'll",
        "{} has": "you've",
    }
)
_VERBS = _forms({"hai": "hoon hun hu", "is": "am"})


def restated_turns(turns: Sequence[Turn]) -> list[Turn]:
    return [*map(_restated, turns, listeners(turns))]


def listeners(turns: Sequence[Turn]) -> list[str]:
    """For each turn, the nearest other speaker, an earlier one first."""
    keys, positions = [name_key(turn.speaker) for turn in turns], range(len(turns))
    nearest: dict[int, int] = {}
    for order in (positions, reversed(positions)):
        # The last named turn, and the last by somebody else than its speaker.
        latest: int | None = None
        other: int | None = None
        for i in order:
            seen = other if latest is None or keys[latest] == keys[i] else latest
            if seen is not None and (i not in nearest or abs(seen - i) < abs(nearest[i] - i)):
                nearest[i] = seen
            if keys[i]:
                latest, other = i, seen
    return [turns[nearest[i]].speaker if i in nearest else "" for i in positions]


def _restated(turn: Turn, listener: str) -> Turn:
    text = turn.text.replace("’", "'")
    keys = iter(senses(text))

    def reported(word: str) -> str:
        key = next(keys)
        if turn.speaker and key in _OF_SPEAKER:
            return _OF_SPEAKER[key].format(turn.speaker)
        if listener and key in _OF_LISTENER:
            return _OF_LISTENER[key].format(listener)
        return _VERBS.get(key, word) if turn.speaker else word

    return Turn(turn.speaker, WORD.sub(lambda word: reported(word[0]), text))
