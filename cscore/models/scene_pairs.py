"""Training pairs made from film scenes, by rules that know their label.

A statement of a scene, told in the third person, is an entailment. A rule makes it a contradiction.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, zip_longest

import regex

from cscore.catalogue.csnli import spare_scenes
from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.data.records import CONTRADICTION, ENTAILMENT, Pair
from cscore.text import lexicon
from cscore.text.lookalikes import senses
from cscore.text.matching import words_of
from cscore.text.restating import restated_turns
from cscore.text.speakers import mentions, name_key, replace_names, speakers_of, traded
from cscore.text.turns import parse_turns
from cscore.text.values import NUMBER, values_of

_SENTENCE = regex.compile(r"([^.?!]+)([.?! ]*)")
_PLAIN = regex.compile(rf"{lexicon.WORD.pattern}(?: {lexicon.WORD.pattern}){{3,13}}")
_NOT = frozenset({"nahi", "nahin", "nhi", "not"})
_BE = frozenset({"hai", "hain", "tha", "thi", "is", "was"})
_CONDITIONS = frozenset({"agar", "if", "shayad", "maybe", "kya", "kyun", "warna", "jab"})
# Shorter turns, such as "thank you", recur in scenes that have nothing else in common.
_TELLING_WORDS = 6
Names = dict[str, str]
# A rule gets a statement, its scene's speakers by key, and the names in all scenes.
Rule = Callable[[str, Names, Sequence[str], random.Random], str | None]


def scene_pairs(count: int, held: Sequence[Pair], seed: int) -> list[Pair]:
    """Up to `count` pairs, taken from each rule in turn, each entailment with its contradiction.
    No scene that shares a turn with a `held` premise is used."""
    if not count:
        return []
    avoided = set().union(*map(_telling_turns, {pair.premise for pair in held}))
    made = _made(tuple(film_scenes().items()), seed)
    return [pair for pair in made if avoided.isdisjoint(_telling_turns(pair.premise))][:count]


def film_scenes() -> dict[str, str]:
    """Those that are no premise of CS-NLI, by id."""
    files = CATALOGUE["enhi_scenes"].remote_files()
    return spare_scenes(*map(Downloads.of_workspace().fetch, files))


@lru_cache(maxsize=1)  # each fold asks for the same
def _made(scenes: tuple[tuple[str, str], ...], seed: int) -> list[Pair]:
    rng, by_rule = random.Random(seed), {name: list[list[Pair]]() for name in _RULES}
    cast = [*speakers_of(turn for _, scene in scenes for turn in parse_turns(scene)).values()]
    for scene_id, scene in scenes:
        speakers = speakers_of(parse_turns(scene))
        for number, true in enumerate(_statements(scene)):
            for name, rule in _RULES.items():
                if false := rule(true, speakers, cast, rng):
                    sides = (true, ENTAILMENT), (false, CONTRADICTION)
                    stem = f"scene/{scene_id}/{number}/{name}"
                    by_rule[name].append([Pair(f"{stem}/{y}", scene, x, y) for x, y in sides])
    shuffled = (rng.sample(own, len(own)) for own in by_rule.values())
    return [pair for both in chain(*zip_longest(*shuffled)) for pair in both or ()]


def _statements(scene: str) -> Iterator[str]:
    """Its short, plain sentences. One that starts with no name is told as reported speech."""
    turns = parse_turns(scene)
    names = tuple(f"{key} " for key in speakers_of(turns))
    for turn in restated_turns(turns):
        for text, end in _SENTENCE.findall(turn.text):
            plain = _PLAIN.fullmatch(text := text.strip()) and "?" not in end
            if turn.speaker and plain and _CONDITIONS.isdisjoint(words_of(text)):
                about = name_key(text).startswith(names)
                yield text if about else f"{turn.speaker} ne kaha ki {text}"


def _other_speaker(text: str, speakers: Names, _: Sequence[str], rng: random.Random) -> str | None:
    named = [key for key in mentions(text, speakers) if key in speakers]
    if not named or len(speakers) < 2:
        return None
    return traded(text, speakers, named[0], rng.choice([k for k in speakers if k != named[0]]))


def _other_name(text: str, speakers: Names, cast: Sequence[str], rng: random.Random) -> str | None:
    named, stranger = mentions(text, speakers), rng.choice(cast)
    if not named or not set(name_key(stranger).split()).isdisjoint(" ".join(speakers).split()):
        return None
    return replace_names(text, speakers | {named[-1]: stranger})


def _other_polarity(text: str, _: Names, __: Sequence[str], rng: random.Random) -> str | None:
    words = text.split()
    negations = [word for word in senses(text) if word in lexicon.NEGATION]
    if len(negations) == 1 and not _NOT.isdisjoint(words):
        return " ".join(word for word in words if word not in _NOT)
    # Far more sentences lack a negation. Taking all would teach that one means contradiction.
    if not negations and words[-1] in _BE and rng.random() < 0.5:
        return " ".join([*words[:-1], "nahi", words[-1]])
    return None


def _other_number(text: str, _: Names, __: Sequence[str], rng: random.Random) -> str | None:
    words, meant = [*lexicon.WORD.finditer(text)], senses(text)
    for position, value in values_of(meant).items():
        # `ek` is mostly an article.
        if value.kind == NUMBER and value.name != "1" and lexicon.NEGATION.isdisjoint(meant):
            [number] = values_of([meant[position]]).values()
            start, end = words[position].span()
            return f"{text[:start]}{int(number.name) + rng.randint(1, 9)}{text[end:]}"
    return None


@lru_cache(maxsize=10_000)
def _telling_turns(premise: str) -> frozenset[tuple[str, ...]]:
    turns = (tuple(words_of(turn.text)) for turn in parse_turns(premise))
    return frozenset(words for words in turns if len(words) >= _TELLING_WORDS)


_RULES: dict[str, Rule] = {
    "speaker": _other_speaker,
    "negation": _other_polarity,
    "number": _other_number,
    "name": _other_name,
}
