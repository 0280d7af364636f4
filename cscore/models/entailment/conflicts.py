"""Features of a hypothesis that repeats a statement, but with another person, polarity or value.

A value is a number or a time, in Hinglish or English. Indian scripts are read in Roman letters,
and `I` and `you` as the people that they stand for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import regex

from cscore.text import lexicon
from cscore.text.lookalikes import senses
from cscore.text.matching import TIE_WEIGHT, content_of, likeness, spelling
from cscore.text.romanisation import romanised
from cscore.text.speakers import listeners, name_key, name_replacer, speakers_of
from cscore.text.turns import Turn

NUMBER = "number"
# Values are separated by commas, and the spellings of one by spaces.
_NUMBERS = (
    "1 ek one pehla pehli pahla pahli, 2 do two doosra doosri doosre second, "
    "3 teen three teesra teesri teesre third, 4 chaar four chautha chauthi chauthe fourth, "
    "5 paanch five paanchva paanchvaan paanchvi paanchvein fifth, "
    "6 chhe chhah cheh six chhatha sixth, 7 saat seven saatva saatvaan saatvi saatvein seventh, "
    "8 aath eight aathva aathvaan aathvi aathvein eighth, "
    "9 nau nine ninth, 10 das dus ten dasva dasvi tenth, 11 gyarah gyara eleven, "
    "12 barah twelve, 13 terah thirteen, 14 chaudah fourteen, 15 pandrah pandra fifteen, "
    "16 solah sixteen, 17 satrah seventeen, 18 atharah eighteen, 19 unnis nineteen, "
    "20 bees twenty, 25 pachees, 30 tees thirty, 40 chalees forty, 50 pachaas fifty, 60 sixty, "
    "70 sattar seventy, 80 assi eighty, 90 nabbe ninety, 100 sau hundred, 1000 hazaar thousand, "
    "100000 lakh lac, 1000000 million, 10000000 crore karod"
)
_TIMES = {
    "weekday": "monday somvar, tuesday mangalvar, wednesday budhvar, "
    "thursday guruvar veervar brihaspativar, friday shukravar, saturday shanivar, "
    "sunday ravivar itvar",
    "month": "january janvari janavri, february farvari faravri, march, april aprail, may, "
    "june jun, july julai, august agast, "
    "september sitambar, october aktubar, november navambar, december disambar",
    "day": "aaj today tonight, kal tomorrow yesterday, parson parso",
    "hour": "subah savere morning, dopahar dophar afternoon noon, shaam evening, raat night",
    "period": "agla agli agle next, pichhla pichhli pichhle pichla pichli pichle last",
    "order": "pehle pahle before, baad after",
}
_FACTORS = (100, 1000, 100_000, 1_000_000, 10_000_000)
_LONGEST_NUMBER = 15
CONFLICTS = frozenset(
    {"other_person", "other_polarity", "other_value", "conflicts"}
    | {"same_person", "same_values", "repeats"}
)
# A comma ends a clause, unless it is inside a number.
_CLAUSE = regex.compile(r"(?:[^.?!।,;]|(?<=\d)[.,](?=\d))+[.?!।,; ]*")
_IN_A_NUMBER = regex.compile(r"(?<=\d),(?=\d)")
# While a text is split into words, a speaker's name is this and the speaker's number.
_PERSON = "_person"
_YES = frozenset({"haan", "han", "haa", "ha", "yes", "yeah", "yup", "bilkul"})
_NO = frozenset({"na", "naa", "nope"}) | lexicon.NEGATION
_OF_SPEAKER = lexicon.FIRST_PERSON | {"mainne", "hamne"}
_OF_LISTENER = lexicon.SECOND_PERSON - {"ho"}


class Value(NamedTuple):
    kind: str
    name: str


_VALUE_OF = {
    spelling(word): Value(kind, entry.split()[0])
    for kind, entries in (_TIMES | {NUMBER: _NUMBERS}).items()
    for entry in entries.split(",")
    for word in entry.split()
}


def values_of(words: Sequence[str]) -> dict[int, Value]:
    """Each value among the `senses` of a clause's words, by the position of its first word."""
    found: dict[int, Value] = {}
    start = end = -1
    for position, value in _named(words):
        if value.kind == NUMBER and position == end and int(value.name) in _FACTORS:
            value = Value(NUMBER, str(int(found[start].name) * int(value.name))[:_LONGEST_NUMBER])
        else:
            start = position
        found[start], end = value, position + 1 if value.kind == NUMBER else -1
    return found


def _named(words: Sequence[str]) -> Iterator[tuple[int, Value]]:
    for position, word in enumerate(words):
        if word.isdecimal():
            yield position, Value(NUMBER, str(int(word[:_LONGEST_NUMBER])))
        elif value := _VALUE_OF.get(spelling(word)):
            yield position, value


@dataclass(frozen=True, slots=True)
class _Statement:
    """`people` are those whom it is about, in order. A question that gets a yes or a no is a
    statement, and any other is not `certain`."""

    speaker: str
    words: list[str]
    people: list[str]
    negated: bool
    certain: bool
    values: frozenset[Value]


def conflicts(turns: Sequence[Turn], hypothesis: str) -> dict[str, float]:
    """Compare a hypothesis with what was said. Each measure grows with how closely the hypothesis
    repeats its closest statement."""
    marks = {key: f" {_PERSON}{number} " for number, key in enumerate(speakers_of(turns))}
    marked = name_replacer(marks)
    claim = _statement(_words(marked(hypothesis)), "", "")
    spoken = [Turn(marks.get(name_key(t.speaker), "").strip(), marked(t.text)) for t in turns]
    if not (statements := list(_statements(spoken))):
        return {}
    passages = [statement.words or [" "] for statement in statements]
    words = claim.words or [""]
    valued = values_of(words)
    content = content_of([word for i, word in enumerate(words) if i not in valued])
    found = likeness(content, passages).mean(axis=1)
    ties = likeness(words, passages).mean(axis=1) + [s.certain for s in statements]
    best = int(np.argmax(found + TIE_WEIGHT * ties * (found > 0)))
    source, closeness = statements[best], float(found[best])

    reports = not lexicon.REPORTING.isdisjoint(words)
    people = [source.speaker] if reports else source.people
    fits = bool(people and claim.people) and claim.people[0] == people[0]
    # Of a kind of value, the closest statement decides if it names one.
    closest_kinds = {value.kind for value in source.values}
    rest = (value for s in statements if not s.negated for value in s.values)
    said = source.values | {value for value in rest if value.kind not in closest_kinds}
    new = {value.kind for value in claim.values - said}
    others = {value.kind for value in said - claim.values}
    changed = {
        "other_person": bool(people and claim.people) and not fits,
        "other_polarity": source.certain and source.negated != claim.negated,
        "other_value": bool(new & others),
    }
    kept = {
        "same_person": fits,
        "same_values": bool(claim.values) and not new,
        "repeats": source.certain and not any(changed.values()),
        "conflicts": any(changed.values()),
    }
    return {name: closeness * holds for name, holds in (changed | kept).items()}


def _statements(turns: Sequence[Turn]) -> Iterator[_Statement]:
    replies = [*(_words(turn.text)[:1] for turn in turns[1:]), []]
    for turn, listener, reply in zip(turns, listeners(turns), replies, strict=False):
        for clause in _CLAUSE.findall(turn.text):
            if words := _words(clause):
                yield _statement(words, turn.speaker, listener, reply if "?" in clause else None)


def _statement(
    words: list[str], speaker: str, listener: str, reply: list[str] | None = None
) -> _Statement:
    """A question has a `reply`, which is the next turn's first word if there is one."""
    people = [
        speaker if word in _OF_SPEAKER else listener if word in _OF_LISTENER else word
        for word in words
    ]
    # `ho` is second person as a clause's last word, and otherwise the stem of "become".
    people += [listener] * (words[-1:] == ["ho"])
    nameless = [word for word in words if not word.startswith(_PERSON)]
    return _Statement(
        speaker,
        nameless,
        [word for word in people if word.startswith(_PERSON)],
        negated=not (_NO.isdisjoint(reply) if reply else lexicon.NEGATION.isdisjoint(nameless)),
        certain=reply is None or not (_YES | _NO).isdisjoint(reply),
        values=frozenset(values_of(nameless).values()),
    )


def _words(text: str) -> list[str]:
    return [*map(romanised, senses(_IN_A_NUMBER.sub("", text)))]
