"""What lists know of a word, as the bits that a ready student reads beside its spelling."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import wordfreq
from transformers import AutoTokenizer

from cscore.data.records import Sentence
from cscore.models.presets import ENCODERS
from cscore.text.romanisation import INDIC, spellings
from ready_models.names import Names

_LISTED_WORDS = {"en": 50_000, "es": 60_000, "hi": 22_000}
_FREQUENCY_STEPS = (1e-6, 5e-6, 3e-5, 3e-4)
# Which of these endings a word's stem also takes tells its part of speech.
_ENDINGS = {
    "en": ("s", "ed", "ing", "ly", "est", "'s"),
    "es": ("s", "o", "a", "ar", "iendo", "mente"),
    "hi": ("ना", "ता", "ों", "ी", "ा", "े"),
}
_STRIPPED = {
    "en": "e s es ed ing",
    "es": "a e o s as es os an en ar er ir é í ó ado ido ando iendo aba ía amos emos aste iste",
    "hi": "ा ी े ो ें ों ना ने ता ते ती कर ेगा ेगी ेंगे िए",
}
_WITHOUT_ACCENTS = str.maketrans("áéíóúñ", "aeioun")


def word_facts(pair: str, names: Names, text: Iterable[Sentence]) -> dict[str, int]:
    """Each language has 11 bits. The lists of names have 4, and the use of capitals 4."""
    facts: dict[str, int] = defaultdict(int)
    for number, language in enumerate(pair.split("-")):
        for word, bits in _language_facts(language).items():
            facts[word] |= bits << 11 * number
    for bit, listed in enumerate(vars(names).values(), start=22):
        for word in (name.lower() for name in listed if " " not in name):
            facts[word] |= 1 << bit
            facts[word.translate(_WITHOUT_ACCENTS)] |= 1 << bit
    for word, bit in _capitals(text):
        facts[word] |= 1 << 26 + bit
    return dict(facts)


def _language_facts(language: str) -> dict[str, int]:
    """A spelling that people type has the facts of the likeliest word behind it."""
    frequencies = wordfreq.get_frequency_dict(language)
    likeliest: dict[str, tuple[float, int]] = {}
    for word in wordfreq.top_n_list(language, _LISTED_WORDS[language]):
        if language == "hi" and not INDIC.match(word):
            continue
        typed = spellings(word) if language == "hi" else {word.translate(_WITHOUT_ACCENTS): 0.5}
        endings = _endings(word, language, frequencies)
        for spelling, share in (*islice(typed.items(), 5), (word, 1)):
            entry = frequencies[word] * share, endings
            if entry[0] > 1e-7:
                likeliest[spelling] = max(entry, likeliest.get(spelling, entry))
    return {
        spelling: 1 << sum(frequency > step for step in _FREQUENCY_STEPS) | endings << 5
        for spelling, (frequency, endings) in likeliest.items()
    }


def _endings(word: str, language: str, frequencies: Mapping[str, float]) -> int:
    stems = {word.removesuffix(ending) for ending in ["", *_STRIPPED[language].split()]}
    return sum(
        1 << bit
        for bit, ending in enumerate(_ENDINGS[language])
        if any(
            len(stem) > 1
            and stem + ending != word
            and frequencies.get(stem + ending, 0) > frequencies[word] / 30
            for stem in stems
        )
    )


def _capitals(text: Iterable[Sentence]) -> Iterator[tuple[str, int]]:
    """Whether a word has a capital seldom, often or mostly in the text (0 to 2), and whether it
    has one mostly in the web text that XLM-R's word pieces were counted on (3)."""
    uses, capitalised = Counter[str](), Counter[str]()
    for sentence in text:
        if _uses_capitals_sparingly(words := sentence.tokens[1:]):
            uses.update(word.lower() for word in words if word.isalpha())
            capitalised.update(word.lower() for word in words if word[0].isupper())
    for word, count in uses.items():
        if count >= 3:
            yield word, (capitalised[word] > 0.25 * count) + (capitalised[word] > 0.6 * count)
    ranks = AutoTokenizer.from_pretrained(ENCODERS["xlmr_large"]).get_vocab()
    for piece, rank in ranks.items():
        word = piece[1:]
        is_capitalised = piece[0] == "▁" and word.isascii() and word.istitle() and len(word) > 2
        if is_capitalised and rank < ranks.get(piece.lower(), len(ranks)):
            yield word.lower(), 3


def _uses_capitals_sparingly(words: Sequence[str]) -> bool:
    return 0 < sum(word[0].isupper() for word in words) < len(words) / 3
