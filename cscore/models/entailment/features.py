"""Conversation features of one pair: what the hypothesis repeats, who said it, what it changes.

Nothing here looks at another pair. Stored models hold weights by feature name, so a change
to what a name measures needs a new model format. Measuring it more accurately does not.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

import numpy as np
import regex

from cscore.data.records import Pair
from cscore.models.entailment.conflicts import CONFLICTS, conflicts
from cscore.text import lexicon
from cscore.text.matching import (
    TIE_WEIGHT,
    by_relevance,
    content_of,
    likeness,
    name_hider,
    nameless_senses,
    spelling,
    words_of,
)
from cscore.text.speakers import mentions, name_key, name_replacer, speakers_of
from cscore.text.turns import Turn, parse_turns

WORD_FEATURE = "word="
# The measures of `conflicts` do the work of these. A model learns from one set or the other.
_SUPERSEDED = frozenset({"new_number", "same_number", "subject_fits_pronoun"})
_CLAUSE = regex.compile(r"[^.?!।]+[.?!। ]*")


@dataclass(frozen=True, slots=True)
class _Clause:
    turn: int
    speaker: str
    words: list[str]
    asks: bool


@lru_cache(maxsize=10_000)  # cross-validation meets each pair once a fold
def pair_features(premise: str, hypothesis: str) -> Mapping[str, float]:
    """Measures that every pair has, and one `word=` feature for each word of the hypothesis."""
    turns = parse_turns(premise)
    speakers = speakers_of(turns)
    named = mentions(hypothesis, speakers)
    nameless = name_replacer(dict.fromkeys(speakers, " "))
    hidden = name_hider(speakers)
    claim = nameless(hypothesis)
    words = nameless_senses(hidden(hypothesis))
    content = content_of(words)
    clauses = _clauses(turns, hidden)

    passages = [clause.words for clause in clauses]
    in_clause = likeness(content, passages)
    _, turn_starts = np.unique([clause.turn for clause in clauses], return_index=True)
    in_turn = np.maximum.reduceat(in_clause, turn_starts)
    # Shape (content words, clauses). The order in memory decides how a mean rounds, and so ties.
    found = np.ascontiguousarray(in_clause.T)
    ties = likeness(words or [""], passages).mean(axis=1)
    best = int((found.mean(axis=0) + TIE_WEIGHT * ties).argmax())
    clause, anywhere = clauses[best], found.max(axis=1)
    closeness = float(found[:, best].mean())
    spoken = [word for c in clauses for word in c.words]
    vocabulary = set(spoken)
    written = {word for turn in turns for word in words_of(nameless(turn.text))}
    capitalised = {w.casefold() for w in lexicon.WORD.findall(claim)[1:] if w[0].isupper()}
    by_subject = np.array([c.speaker in named[:1] for c in clauses])

    return {
        "length": math.log1p(len(words)),
        "turns": math.log1p(len(turns)),
        "covered": float(anywhere.mean()),
        "covered_by_turn": float(in_turn.mean(axis=1).max()),
        "covered_by_clause": closeness,
        "all_covered": float(anywhere.all()),
        "new_words": math.log1p(int((anywhere == 0).sum())),
        "first_word_new": float(anywhere[0] == 0),
        "last_word_new": float(anywhere[-1] == 0),
        "covered_by_subject": float(found[:, by_subject].max(axis=1, initial=0).mean()),
        "covered_by_others": bool(named)
        * float(found[:, ~by_subject].max(axis=1, initial=0).mean()),
        "new_name": float(not capitalised.issubset(written)),
        "same_name": float(not capitalised.isdisjoint(written)),
        "clause_is_question": clause.asks * closeness,
        "wants": _has(words, lexicon.WANTING),
        "new_number": float(any(_is_number(w) and w not in vocabulary for w in words)),
        "same_number": float(any(_is_number(w) and w in vocabulary for w in words)),
        **conflicts(turns, hypothesis),
        **_copying(words, spoken),
        **_negation(words, clause, closeness),
        **_word_negation(words, content, clauses),
        **_roles(words, named, clause, closeness),
        **{f"{WORD_FEATURE}{word}": 1.0 for word in words_of(claim)},
    }


def to_learn(features: Mapping[str, float], *, with_conflicts: bool = True) -> dict[str, float]:
    unused = _SUPERSEDED if with_conflicts else CONFLICTS
    return {name: x for name, x in features.items() if name not in unused}


def _copying(words: list[str], spoken: list[str]) -> dict[str, float]:
    claimed, said = list(map(spelling, words)), list(map(spelling, spoken))
    run = SequenceMatcher(None, claimed, said, autojunk=False).find_longest_match().size
    shared = set(pairwise(claimed)) & set(pairwise(said))
    return {
        "longest_copy": run / max(len(words), 1),
        "copied_bigrams": len(shared) / max(len(words) - 1, 1),
    }


def _negation(words: list[str], clause: _Clause, closeness: float) -> dict[str, float]:
    claimed, said = _has(words, lexicon.NEGATION), _has(clause.words, lexicon.NEGATION)
    return {
        "negated": claimed,
        "negation_added": claimed * (1 - said) * closeness,
        "negation_dropped": (1 - claimed) * said * closeness,
        "negation_kept": claimed * said * closeness,
    }


def _word_negation(
    words: list[str], content: list[str], clauses: list[_Clause]
) -> dict[str, float]:
    """The share of content words that stand near a negation on one side only, or on both."""
    claimed, said = _polarities([words]), _polarities(clause.words for clause in clauses)
    shared = [(claimed[w], said[w]) for w in map(spelling, content) if w in claimed and w in said]
    return {
        "words_negated": shared.count(({True}, {False})) / len(content),
        "words_affirmed": shared.count(({False}, {True})) / len(content),
        "words_negated_in_both": sum(True in a and True in b for a, b in shared) / len(content),
    }


def _polarities(clauses: Iterable[list[str]]) -> dict[str, set[bool]]:
    seen: dict[str, set[bool]] = {}
    for words in clauses:
        for i, word in enumerate(words):
            near = words[max(0, i - 2) : i + 4]
            seen.setdefault(spelling(word), set()).add(not lexicon.NEGATION.isdisjoint(near))
    return seen


def _roles(
    words: list[str], named: list[str], clause: _Clause, closeness: float
) -> dict[str, float]:
    """The first speaker that the hypothesis names is taken for its subject."""
    by_subject = 0 if not named else 1 if named[0] == clause.speaker else -1
    person = _has(clause.words, lexicon.FIRST_PERSON) - _has(clause.words, lexicon.SECOND_PERSON)
    reports = _has(words, lexicon.REPORTING)
    return {
        "names_a_speaker": float(bool(named)),
        "names_two_speakers": float(len(set(named)) > 1),
        "reports": reports,
        "subject_spoke": by_subject * closeness,
        "subject_spoke_report": by_subject * closeness * reports,
        "subject_fits_pronoun": by_subject * closeness * person * (1 - reports),
        "subject_asked": by_subject * closeness * clause.asks * (1 - reports),
        "subject_asked_report": by_subject * clause.asks * _has(words, lexicon.ASKING),
    }


def _clauses(turns: list[Turn], hidden: Callable[[str], str]) -> list[_Clause]:
    clauses = [
        _Clause(number, name_key(turn.speaker), nameless_senses(text), "?" in text)
        for number, turn in enumerate(turns)
        for text in _CLAUSE.findall(hidden(turn.text))
    ]
    return [clause for clause in clauses if clause.words] or [_Clause(0, "", [""], False)]


def _has(words: Iterable[str], kind: frozenset[str]) -> float:
    return float(not kind.isdisjoint(words))


def _is_number(word: str) -> bool:
    return word.isdigit() or word in lexicon.NUMBERS


def closest_turns(pair: Pair, count: int) -> list[int]:
    """The positions of the turns that are closest to the hypothesis, the closest first."""
    return by_relevance(parse_turns(pair.premise), pair.hypothesis)[:count]
