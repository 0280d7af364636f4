"""Telling apart words that are spelt alike: `main` is "I", "in", or the English adjective.

The tables of pronouns, negations, numbers and times hold one sense of each spelling. A word in
another sense is respelt if a table has that sense (`ghar mai` as `ghar mein`), and otherwise gets a
star (`main* gate`), so that no table finds it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

from cscore.text import lexicon
from cscore.text.lexicon import WORD, word_set
from cscore.text.romanisation import romanised, typed_as

# The dots of `C.I.D.` and of `no. 5` end no clause.
_CLAUSE = regex.compile(
    r"(?i)(?:[^.?!।,;:()\"“”]|(?<=\b\p{L})\.(?=\p{L}\b)|(?<=\bno)\.(?= ?\d))+[.?!]*"
)
# A phrase's language shows within so many words, and a subject's verb within so many.
_NEAR, _FAR = 3, 12
_COMMON_HINDI_WORDS = 2000

_DETERMINERS = word_set("a an my your his her our their its this that these those every")
_ENGLISH_GRAMMAR = _DETERMINERS | word_set(
    "the i you we she it him them are was were be will would can could should did does have has "
    "don't i'm you're he's she's it's of for with from at on by about what why how who where not"
)
_TAKES_AN_OBJECT = word_set(
    "tell told call called give gave show let help trust ask asked send sent excuse believe join "
    "find see meet love miss leave take make remind forgive want for with about from at of without"
)
_TAKES_A_VERB = word_set("i you u we they will can should must don't didn't please pls just let's")
_COPULAS = word_set("hai hain h ho hoon hun hu tha thi")
_PAST = word_set("tha thi gaya gayi gai aaya aayi")
_POSTPOSITIONS = word_set("ne ko se ka ki ke mein me pe par tak wala wali wale")
_GENITIVES = word_set(
    "ke uske iske unke inke jiske mere tere hamare humare tumhare aapke apne sabke kiske"
)
_POSSESSIVES = word_set("ka mera meri tera teri uska uski iska iski hamara tumhara sabse")
_CONJUNCTIONS = word_set(
    "aur ya ki toh to lekin magar par kyunki kyonki isliye agar jab warna varna jo and but so or "
    "because"
)
_DEMONSTRATIVES = word_set("is us in un jis kis sab")
# No postposition follows these.
_NO_NOUNS = (
    ((lexicon.FUNCTION_WORDS | _CONJUNCTIONS | _POSTPOSITIONS | _PAST) - _DEMONSTRATIVES - {"ek"})
    | word_set(
        "aaj kal parso ab abhi tab tabhi kabhi phir fir pehle pahle subah roz hamesha yahan wahan "
        "yaha waha kahan kyun kyon kaise kab shayad sirf bas haan ha ji arre arey yaar bhai sir "
        "achha accha acha dekh dekho sun suno chal chalo ok okay sorry please actually hello"
    )
    | word_set("do lo jao jaao karo aao usey ise isey isko unhe unhein inhe")
)
_SUBJECTS = word_set("ne maine tumne tune aapne usne unhone humne")
_FIRST_PERSON_VERB = regex.compile(r"h(?:oon|un?|oo)|.+(?:u|oo)n?g[ai]|.{2,}(?:oon|[aeiklrth]un)")
_OTHER_VERB = regex.compile(
    r"hain?|h|hog[aei]|.+(?:eg[ai]|enge|og[ei])|(?:aa|jaa?|mil|kar|ruk|khol|rakh|dekh|chal)(?:o|iye)"
)
# Nouns that follow the English adjective `main`.
_MAIN_THINGS = word_set(
    "gate road door entrance building branch hall street switch reason point problem issue thing "
    "topic character role lead course menu page cheez"
)
# What is often counted.
_UNITS = word_set(
    "baje din dino raat hafte mahine saal ghante ghanta minute min baar log logon rupaye rupay rs "
    "sau hazaar hazar lakh crore kilo der"
)
# Verbs that `do` follows as "give" or "let".
_VERB_STEMS = word_set(
    "kar kara de la laa bol bata likh rakh chhod chod bech bhej dikha laga khol hata bana mat "
    "rehne jaane aane karne hone sone"
)
# Nouns that `no` follows as "number".
_NUMBERED = word_set("phone mobile contact room flat house gate seat roll account platform order")


@dataclass(frozen=True, slots=True)
class _Place:
    """A word in its clause. The `words` are in lower case and in Roman letters."""

    words: Sequence[str]
    written: Sequence[str]
    position: int
    asks: bool

    def at(self, offset: int) -> str:
        """The word so many places on, or nothing beyond the clause."""
        position = self.position + offset
        return self.words[position] if 0 <= position < len(self.words) else ""

    def before(self, count: int) -> Sequence[str]:
        return self.words[max(0, self.position - count) : self.position]

    def after(self, count: int) -> Sequence[str]:
        return self.words[self.position + 1 : self.position + 1 + count]

    @property
    def in_english(self) -> bool:
        """Hindi borrows English nouns freely, so only English grammar shows an English phrase."""
        near = [*self.before(_NEAR), *self.after(_NEAR)]
        hindi = any(language_of(word) == "hi" for word in near if word not in _RULES)
        return not hindi and not _ENGLISH_GRAMMAR.isdisjoint(near)


def senses(text: str) -> list[str]:
    """Each `WORD` of the text in lower case, with a look-alike respelt or starred."""
    found = []
    for clause in _CLAUSE.findall(text.replace("’", "'")):
        written = WORD.findall(clause)
        folded = [word.casefold() for word in written]
        words = [*map(romanised, folded)]
        for position, word in enumerate(folded):
            rule = _RULES.get(word)
            sense = rule(_Place(words, written, position, "?" in clause)) if rule else True
            found.append(sense if isinstance(sense, str) else word if sense else f"{word}*")
    return found


@lru_cache(maxsize=100_000)
def language_of(word: str) -> str:
    """`en` or `hi`, by where a lower-case word is commoner. A word of neither list is taken for
    Hindi, whose spellings are endless. What is not made of letters has no language."""
    if not word.replace("'", "").isalpha():
        return ""
    hindi_share, _ = typed_as(_COMMON_HINDI_WORDS).get(word, (0, ""))
    return "en" if english_share(word) > hindi_share else "hi"


def english_share(word: str) -> float:
    """The word's share of running English text, or 0 if that is under one in a million."""
    import wordfreq

    return float(wordfreq.get_frequency_dict("en", "small").get(word, 0))


def _main(place: _Place) -> str | bool:
    """`main`, `mai` or `me`: Hindi for "I" or "in", or else English."""
    word = place.at(0)
    if word == "me" and _is_english_object(place):
        return "i"
    if word == "main" and _is_adjective(place):
        return False
    return "mein" if _is_postposition(place) else "main"


def _is_adjective(place: _Place) -> bool:
    """`main gate band hai`, but not `main gate pe hoon` or `main office gaya`."""
    before, after = place.at(-1), place.at(1)
    if before in _DETERMINERS or place.in_english:
        return True
    first_person = _verb_is_first_person(place)
    if first_person:
        return False
    before_noun = language_of(after) == "en" and after not in _NO_NOUNS
    opens_phrase = before in _POSSESSIVES or (before_noun and not _follows_noun(place))
    return after in _MAIN_THINGS or (opens_phrase and first_person is False)


def _is_postposition(place: _Place) -> bool:
    """After a noun it is, unless the verb shows that "I" is the subject: `kaam mai karunga`."""
    if not _follows_noun(place):
        return False
    has_subject = not (_SUBJECTS | {"main", "mai"}).isdisjoint(_same_verb(place.before(_FAR)))
    duration = place.at(-1) in _UNITS and _is_number(place.at(-2))
    if place.at(0) == "me" or place.at(1) in _COPULAS or has_subject or duration:
        return True
    return not _verb_is_first_person(place)


def _is_number(word: str) -> bool:
    return word[:1].isdigit() or word in lexicon.NUMBERS or word in ("ek", "do", "one")


def _follows_noun(place: _Place) -> bool:
    before = place.at(-1)
    verb = _FIRST_PERSON_VERB.fullmatch(before) or _OTHER_VERB.fullmatch(before)
    when = before in ("din", "raat", "baar", "waqt", "samay") and place.at(-2) in _DEMONSTRATIVES
    return bool(before) and before not in _NO_NOUNS and not verb and not when


def _verb_is_first_person(place: _Place) -> bool | None:
    """By the next verb that agrees. The past tense does not tell."""
    for word in place.after(_FAR):
        if word in _PAST or word in _CONJUNCTIONS - {"ki", "par", "to", "toh"}:
            break
        if language_of(word) == "hi" and _FIRST_PERSON_VERB.fullmatch(word):
            return True
        if _OTHER_VERB.fullmatch(word):
            return False
    return None


def _same_verb(before: Sequence[str]) -> Sequence[str]:
    """Those of the words before a look-alike that no verb or conjunction parts from it."""
    for position in reversed(range(len(before))):
        if any(before[position] in ends for ends in (_COPULAS, _CONJUNCTIONS, lexicon.REPORTING)):
            return before[position + 1 :]
    return before


def _is_english_object(place: _Place) -> bool:
    """`call me` is English, but `call me tha` is Hindi."""
    governed = place.at(-1) in _TAKES_AN_OBJECT and place.at(1) not in _COPULAS
    return governed or place.in_english


def _us(place: _Place) -> str | bool:
    """English for "we", and otherwise Hindi for "that", or the country."""
    country = place.at(-1) == "the" or _is_acronym(place)
    is_object = bool(place.at(-1)) and (_is_english_object(place) or not place.at(1))
    return "we" if is_object and not country and place.at(1) not in _UNITS else True


def _is_acronym(place: _Place) -> bool:
    return place.written[place.position].isupper() and not all(map(str.isupper, place.written))


def _is_i(place: _Place) -> bool:
    """Not the letter, as in `C.I.D.` or `i phone`."""
    spelt_out = any(len(w) == 1 and w.isalpha() and w not in "amu" for w in map(place.at, (-1, 1)))
    return not spelt_out and place.at(1) not in ("phone", "pad", "card")


def _is_am(place: _Place) -> bool:
    """The verb, and not the time of day or Hindi `aam`."""
    if place.at(-1)[-1:].isdigit():
        return False
    opens = not place.at(-1) and language_of(place.at(1)) == "en"
    return opens or "i" in (*place.before(2), place.at(1))


def _is_aap(place: _Place) -> bool:
    """Not `apne aap`, which is "oneself", nor the party."""
    return place.at(-1) not in ("apne", "apney") and not _is_acronym(place)


def _is_hindi(place: _Place) -> bool:
    """For a spelling that is mostly Hindi in Hinglish, such as `teen` or `mere`."""
    english_noun = place.at(-1) in ("a", "an", "my", "your", "his", "her")
    english_verb = place.at(1) in ("an", "the") and place.at(-1) in _TAKES_A_VERB | {"not", "to"}
    return not (place.in_english or english_noun or english_verb)


def _is_hindi_and_no_name(place: _Place) -> bool:
    titled = place.at(-1) in ("mr", "mrs", "dr") or place.at(1) in ("ji", "sahab", "babu", "sir")
    capital = place.written[place.position].istitle() and place.at(1) in ("ne", "ko")
    return _is_hindi(place) and not titled and not capital


def _is_tune(place: _Place) -> bool:
    """`tu ne`, and not the English noun."""
    owned = place.at(-1) in _POSSESSIVES | {"nayi", "caller", "ek"}
    return _is_hindi(place) and not owned and place.at(1) not in _POSTPOSITIONS | _COPULAS


def _is_mat(place: _Place) -> bool:
    """The "don't" of a command, which has no subject with `ne`."""
    noun = place.at(1) in _POSTPOSITIONS | _COPULAS - {"ho"}
    return _is_hindi(place) and not noun and _SUBJECTS.isdisjoint(_same_verb(place.before(_FAR)))


def _is_no(place: _Place) -> bool:
    """Not short for "number", and not the end of a question."""
    number = place.at(1)[:1].isdigit() or place.at(-1) in _NUMBERED
    return not number and not (place.asks and not place.at(1))


def _na(place: _Place) -> str | bool:
    """Mostly a tag, as in `aao na`. It negates at the start of a clause, and before a wish."""
    wish = place.at(1) in ("ho", "aaye", "jaye", "jaaye", "kare", "karein", "karne", "aane", "sake")
    opens = place.at(-1) in ("", "aur") and bool(place.at(1))
    return "nahi" if wish or opens else True


def _is_nai(place: _Place) -> bool:
    """`nahi`, and not the "new" of `nai car li`."""
    noun = language_of(place.at(1)) == "en" and place.at(1) not in _NO_NOUNS
    return not noun or place.at(2).startswith(("kar", "kiy", "ho"))


def _is_refusal(place: _Place) -> bool:
    """`mana karna` is to refuse, but `mana lena` to persuade."""
    after = place.at(1)
    return not after or after.startswith(("kar", "kr", "ki", "nah")) or after in _COPULAS


def _is_two(place: _Place) -> bool:
    """`do` is also a verb of both languages."""
    before, after = place.at(-1), place.at(1)
    if after in _UNITS or (after in ("hi", "ya") and place.at(2) in _UNITS | lexicon.NUMBERS):
        return True
    verb = before in _VERB_STEMS | _TAKES_A_VERB or after in _NO_NOUNS | {"", "u"}
    return not verb and not place.in_english


def _counts(place: _Place) -> bool:
    """For a spelling that is mostly no number, such as `sat`: it is one before what it counts."""
    after = place.at(1)
    noun = language_of(after) == "hi" and after not in _NO_NOUNS and not place.in_english
    verb = after.startswith(("rah", "chal", "aa", "ja", "gay", "de", "le"))
    return after in _UNITS or (noun and not verb and place.at(-1) not in _GENITIVES)


def _is_six(place: _Place) -> bool:
    """`chah` is also the stem of "to want"."""
    return not place.at(1).startswith(("rah", "rh", "ke", "kar"))


def _is_seven(place: _Place) -> bool:
    """`mere saat` is "with me"."""
    return place.at(-1) not in _GENITIVES or place.at(1) in _UNITS


def _is_after(place: _Place) -> bool:
    """`bad`, for `baad`."""
    before = place.at(-1)
    duration = before in _UNITS and place.at(-2) not in _POSSESSIVES | {"ki", "ye", "yeh"}
    follows = duration or before in _GENITIVES - {"mere"}
    return follows or place.at(1) in ("mein", "me", "mai", "main")


def _is_time_of_day(place: _Place) -> bool:
    """`rat` and `sham`, for `raat` and `shaam`."""
    after = place.at(1)
    timed = after in ("ko", "mein", "me", "tak", "bhar") or place.at(2) == "baje"
    return timed or place.at(-1) in ("aaj", "aj", "kal", "parso", "us", "din", "subah", "puri")


def _is_month(place: _Place) -> bool:
    """`may` and `march` are also verbs, and `may` a way to write `mein`."""
    before, after = place.at(-1), place.at(1)
    dated = _is_number(before) or after[:1].isdigit()
    placed = before in ("in", "of", "since", "till", "until", "next", "last")
    return dated or placed or after in _POSTPOSITIONS or not (before or after)


def _is_ordinal(place: _Place) -> bool:
    """`second`, but not `ek second`."""
    return not _is_number(place.at(-1)) and place.at(-1) != "a"


def _is_one(place: _Place) -> bool:
    return place.at(-1) not in ("no", "some", "any", "every", "this", "that", "which", "the")


# A rule says whether a word has the sense that the tables hold, or gives the spelling that does.
_Rule = Callable[[_Place], str | bool]
_WORDS_BY_RULE: dict[_Rule, str] = {
    _main: "main mai me",
    _us: "us",
    _is_i: "i",
    _is_am: "am",
    _is_aap: "aap आप",
    _is_hindi: "mere hum ham hume maine hun hu tu use teen char bees tees lac aj az",
    _is_hindi_and_no_name: "das bina",
    _is_tune: "tune",
    _is_mat: "mat",
    _is_no: "no",
    _na: "na न ना",
    _is_nai: "nai",
    _is_refusal: "mana मना",
    _is_two: "do दो",
    _counts: "sat tin tis bis che",
    _is_six: "chah",
    _is_seven: "saat",
    _is_after: "bad",
    _is_time_of_day: "rat sham",
    _is_month: "may march",
    _is_ordinal: "second",
    _is_one: "one",
    # These only come near a number or a time once their spelling is evened out.
    lambda _: False: "nun tenn kaal daas chaah athva athwa काल दास चाह अथवा",
}
_RULES = {word: rule for rule, words in _WORDS_BY_RULE.items() for word in words.split()}
