"""A turn as a narrator would report it: with names in the place of `I` and `you`."""

from collections.abc import Sequence

from cscore.dialogues.matching import WORD
from cscore.dialogues.speakers import name_key
from cscore.dialogues.turns import Turn


def _forms(table: dict[str, str]) -> dict[str, str]:
    return {word: form for form, words in table.items() for word in words.split()}


_OF_SPEAKER = _forms(
    {
        "{}": "main mai hum ham apun i",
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


def restated(turns: Sequence[Turn], position: int) -> Turn:
    """The listener is taken to be the nearest other speaker, an earlier one first."""
    turn = turns[position]
    nearest = sorted(range(len(turns)), key=lambda other: (abs(other - position), other))
    others = (turns[i].speaker for i in nearest)
    listener = next((n for n in others if name_key(n) not in ("", name_key(turn.speaker))), "")

    def reported(word: str) -> str:
        key = word.casefold()
        if turn.speaker and key in _OF_SPEAKER:
            return _OF_SPEAKER[key].format(turn.speaker)
        if listener and key in _OF_LISTENER:
            return _OF_LISTENER[key].format(listener)
        return _VERBS.get(key, word) if turn.speaker else word

    return Turn(turn.speaker, WORD.sub(lambda word: reported(word[0]), turn.text.replace("’", "'")))
