"""Features of a hypothesis that repeats a statement, but with another person, polarity or value.

They read Indian scripts in Roman letters, and a name in the place of `I` and `you`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from cscore.text import lexicon
from cscore.text.lookalikes import senses
from cscore.text.matching import TIE_WEIGHT, content_of, likeness
from cscore.text.restating import listeners
from cscore.text.romanisation import romanised
from cscore.text.speakers import name_key, name_replacer, speakers_of
from cscore.text.turns import Turn
from cscore.text.values import Value, values_of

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
    """Each measure grows with how closely the hypothesis repeats its closest statement."""
    marks = {key: f" {_PERSON}{number} " for number, key in enumerate(speakers_of(turns))}
    marked = name_replacer(marks)
    claim = _statement(_words(marked(hypothesis)), "", "")
    spoken = [Turn(marks.get(name_key(t.speaker), "").strip(), marked(t.text)) for t in turns]
    if not (statements := list(_statements(spoken))):
        return {}
    passages = [own.words or [" "] for own in statements]
    words = claim.words or [""]
    valued = values_of(words)
    content = content_of([word for i, word in enumerate(words) if i not in valued])
    found = likeness(content, passages).mean(axis=1)
    ties = likeness(words, passages).mean(axis=1) + [own.certain for own in statements]
    best = int(np.argmax(found + TIE_WEIGHT * ties * (found > 0)))
    source, closeness = statements[best], float(found[best])

    reports = not lexicon.REPORTING.isdisjoint(words)
    people = [source.speaker] if reports else source.people
    fits = bool(people and claim.people) and claim.people[0] == people[0]
    # Of a kind of value, the closest statement has the say if it names one.
    own_kinds = {value.kind for value in source.values}
    rest = (value for own in statements if not own.negated for value in own.values)
    said = source.values | {value for value in rest if value.kind not in own_kinds}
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
    own = [word for word in words if not word.startswith(_PERSON)]
    return _Statement(
        speaker,
        own,
        [word for word in people if word.startswith(_PERSON)],
        negated=not (_NO.isdisjoint(reply) if reply else lexicon.NEGATION.isdisjoint(own)),
        certain=reply is None or not (_YES | _NO).isdisjoint(reply),
        values=frozenset(values_of(own).values()),
    )


def _words(text: str) -> list[str]:
    return [*map(romanised, senses(_IN_A_NUMBER.sub("", text)))]
