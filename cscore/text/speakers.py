"""Find and replace speakers' names, and put them in the place of `I` and `you`.

Names match on word boundaries and in any case. A part of a full name stands for its speaker, if it
is a part of no other speaker's name.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

import regex

from cscore.text import lexicon
from cscore.text.lookalikes import english_share, senses
from cscore.text.turns import Turn

# \w holds the selector and the joiner that are part of an emoji, as in `Dev ❤️`.
_WORD = regex.compile(r"(?![\uFE0F\u200D])\w+")
_BETWEEN_WORDS = r"[ .'’/&()\p{Extended_Pictographic}\p{Emoji_Modifier}\uFE0F\u200D-]+"
_WORD_BEFORE = regex.compile(r"(?r)(\w+)(?: |(?<=\b(?:Mrs?|Ms|Dr))\. ?)")
_WORD_AFTER = regex.compile(r" (\w+)")
# A case-blind pattern takes the Turkish İ and ı for forms of i and I, and str.casefold does not.
_PLAIN_I = str.maketrans({"ı": "i", "\u0307": None})
_MOST_NAME_WORDS = 5
# English words that are commoner than this are a part of a name only with a capital: `Will`.
_COMMON_WORD = 2e-5
_TITLES = lexicon.word_set(
    "mr mrs ms miss dr prof sir madam mam ji sahab saab babu bhai bhaiya bhabhi didi di uncle "
    "aunty auntie mama mami chacha chachi papa mummy mom dad maa beta beti"
)
_RELATING = lexicon.word_set("ka ki ke of and aur")
_SURNAMES = lexicon.word_set(
    "agarwal ali banerjee bose chopra das desai gupta iyer jain joshi kapoor kaur khan khanna "
    "kumar malhotra mehta menon mishra nair pandey patel rao reddy roy shah sharma singh sinha "
    "tiwari verma yadav"
)


def name_key(name: str) -> str:
    """One key for `MRS.KAPOOR` and `Mrs. Kapoor`."""
    return " ".join(_WORD.findall(name.casefold()))


def speakers_of(turns: Iterable[Turn]) -> dict[str, str]:
    """Each speaker's key and first spelling, in order of appearance."""
    speakers: dict[str, str] = {}
    for turn in turns:
        if key := name_key(turn.speaker):
            speakers.setdefault(key, turn.speaker)
    return speakers


def mentions(text: str, keys: Iterable[str]) -> list[str]:
    """The keys of the speakers that a text names, in its order."""
    return [key for _, key in _NameIndex(keys).matches(text)]


def replace_names(text: str, new_name: Mapping[str, str]) -> str:
    """Replace all names at once, so that two can trade places."""
    return name_replacer(new_name)(text)


def name_replacer(new_name: Mapping[str, str]) -> Callable[[str], str]:
    """`replace_names` for many texts, with the names indexed once."""
    index = _NameIndex(new_name)

    def replaced(text: str) -> str:
        parts, end = [], 0
        for found, key in index.matches(text):
            parts += [text[end : found.start()], new_name.get(key, found[0])]
            end = found.end()
        return "".join(parts) + text[end:]

    return replaced


def traded(text: str, speakers: Mapping[str, str], one: str, other: str) -> str:
    """The text with two of the speakers, given by key, in each other's places."""
    return replace_names(text, {**speakers, one: speakers[other], other: speakers[one]})


class _NameIndex:
    """Looks names up by their words. One pattern of all names would try each at every word."""

    def __init__(self, keys: Iterable[str]) -> None:
        full_names = set(keys)
        sharing = defaultdict(list)
        for key in full_names:
            for part in _parts(key):
                sharing[part].append(key)
        self._full_name = {
            part: names[0]
            for part, names in sharing.items()
            if len(names) == 1 and part not in full_names
        }
        self._keys: dict[tuple[str, ...], list[str]] = {}
        for key in (*full_names, *self._full_name):
            self._keys.setdefault(tuple(map(_folded, key.split())), []).append(key)
        self._sizes = {len(words) for words in self._keys}
        self._first_words = {words[0] for words in self._keys if words}

    def matches(self, text: str) -> Iterator[tuple["regex.Match[str]", str]]:
        """Each name in the text, and its speaker's key."""
        words, end = list(_WORD.finditer(text)), 0
        folded = tuple(_folded(word[0]) for word in words)
        for i, word in enumerate(words):
            if word.start() >= end and folded[i] in self._first_words:
                keys = (key for n in self._sizes for key in self._keys.get(folded[i : i + n], ()))
                if found := _pattern(frozenset(keys)).match(text, word.start()):
                    key = name_key(found[0])
                    full_name = self._full_name.get(key, key)
                    if key == full_name or _stands_for(full_name, found):
                        end = found.end()
                        yield found, full_name


@lru_cache(maxsize=4096)
def _parts(key: str) -> frozenset[str]:
    """`neha`, `gupta` and `dr gupta` of `dr neha gupta`. `Omi's father` has none: he is not Omi."""
    words = key.split()
    possessive = "s" in words[1:-1] and not _is_name_word(words[-1], capital=False)
    if possessive or not _RELATING.isdisjoint(words) or len(words) > _MOST_NAME_WORDS:
        return frozenset()
    parts = (part for size in range(1, len(words)) for part in combinations(words, size))
    return frozenset(" ".join(part) for part in parts if any(map(_is_name_word, part)))


def _is_name_word(word: str, *, capital: bool = True) -> bool:
    if len(word) < 2 or word.isdigit() or word in _TITLES or word in lexicon.FUNCTION_WORDS:
        return False
    return capital or english_share(word) < _COMMON_WORD


def _stands_for(full_name: str, part: "regex.Match[str]") -> bool:
    """Neha Gupta is not meant by `Neha Sharma`, `Amit Gupta` or `Mr. Gupta`."""
    words = name_key(part[0]).split()
    if not any(_is_name_word(word, capital=not part[0].islower()) for word in words):
        return False
    before = _WORD_BEFORE.match(part.string, 0, part.start())
    first_name = next(filter(_is_name_word, full_name.split()))
    is_surname = words[0] not in (full_name.split()[0], first_name)
    if is_surname and before and before[1].istitle():
        return False
    after = _WORD_AFTER.match(part.string, part.end())
    return not (after and after[1].casefold() in _SURNAMES)


@lru_cache(maxsize=100_000)
def _folded(word: str) -> str:
    return word.casefold().translate(_PLAIN_I)


@lru_cache(maxsize=4096)
def _pattern(keys: frozenset[str]) -> "regex.Pattern[str]":
    # Longest first, so that OMI does not match inside OMI'S FATHER.
    names = (_BETWEEN_WORDS.join(key.split()) for key in sorted(keys, key=lambda k: (-len(k), k)))
    either = "|".join(names) or "(?!)"
    return regex.compile(rf"(?<!\w)(?:{either})(?!\w)", regex.IGNORECASE | regex.FULLCASE)


def restated_turns(turns: Sequence[Turn]) -> list[Turn]:
    """The turns as a narrator would report them, with names in the place of `I` and `you`."""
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
        if turn.speaker and key in lexicon.SPEAKER_FORMS:
            return lexicon.SPEAKER_FORMS[key].format(turn.speaker)
        if listener and key in lexicon.LISTENER_FORMS:
            return lexicon.LISTENER_FORMS[key].format(listener)
        return lexicon.THIRD_PERSON_VERBS.get(key, word) if turn.speaker else word

    return Turn(turn.speaker, lexicon.WORD.sub(lambda word: reported(word[0]), text))
