"""`frequency`: language ids for a pair with no labels, from word frequencies and spelling."""

import json
import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from pydantic import Field

from cscore.data.records import Sentence
from cscore.errors import InputError
from cscore.files import read_text
from cscore.models.kind import Kind, ModelSettings
from cscore.models.tagger import LanguageIds, Needed, Tagged, Tagger, Words
from cscore.text.language_table import warn_of_other_language
from cscore.text.languages import NEUTRAL, code_in_pair, pair_named
from cscore.text.scripts import script_of
from cscore.text.tokenizer import tokenize
from cscore.text.word_models import WordModel, folded, is_arabizi, is_listed, with_roman_spellings

_WORDS, _SHARE = "words.json", "share.json"
_FEWEST_WORDS = 100
# A text's weight beside the model that cscore has: half of the most at this many words.
_MOST_WEIGHT, _HALF_WEIGHT_WORDS = 0.7, 2000
_ROUNDS, _ESTIMATED_ON, _STAY = 4, 5000, 0.6
# The `zipf` of a common word, and how many times its usual share makes a word another language's.
_COMMON, _FAR = 400, 10_000
# In a sentence's own share of each language, that of the whole text counts as this many words.
_TEXT_WEIGHT = 3
# The log odds of a word that leaves no doubt.
SURE = 30


class FrequencySettings(ModelSettings):
    """Without a `pair`, it is the two commonest languages of the training data. `text` has a file
    of raw text for a language, which adds to what cscore knows of it."""

    kind: Literal["frequency"] = "frequency"
    pair: str | None = None
    text: dict[str, str] = Field(default_factory=dict)
    stay: float = Field(default=_STAY, ge=0, lt=1)

    @property
    def inputs(self) -> list[str]:
        return list(self.text.values())


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The word models of two languages, by their codes."""

    models: dict[str, WordModel]

    @classmethod
    def of(cls, pair: str | None, text: Mapping[str, str], train: Sequence[Sentence]) -> "Lexicon":
        counts = Counter(code for s in train for code in s.lang or () if code != NEUTRAL)
        codes = pair_named(pair or "-".join(code for code, _ in counts.most_common(2)))
        if not codes:
            raise InputError("Name the two languages as a pair, such as pair=hi-en.")
        text = {code_in_pair(code): path for code, path in text.items()}
        if strays := text.keys() - set(codes):
            raise InputError(f"There is text for {min(strays)}. Give it for {' or '.join(codes)}.")
        known = {c: WordModel.of_language(c) for c in codes if c not in text or is_listed(c)}
        models = dict(known)
        for code, other in (codes, codes[::-1]):
            if code in text:
                models[code] = _of_file(text[code], known.get(code), known.get(other))
        return cls({code: models[code] for code in codes})

    @classmethod
    def read(cls, folder: Path) -> "Lexicon":
        return _parsed((folder / _WORDS).read_bytes())

    def write(self, folder: Path) -> None:
        stored = {code: vars(model) for code, model in self.models.items()}
        (folder / _WORDS).write_text(json.dumps(stored, ensure_ascii=False), "utf-8")

    @cached_property
    def scripts(self) -> frozenset[str]:
        return frozenset(name for model in self.models.values() for name in model.scripts)

    @cached_property
    def log_odds(self) -> Callable[[str], float | None]:
        """A token's log odds of the first language, or None if it can be of neither. A script
        that only one of the two uses decides, since a list may lack many of its letters."""
        first, second = self.models.values()

        @lru_cache(maxsize=100_000)
        def log_odds(token: str) -> float | None:
            token = token.removeprefix("#")  # a hashtag is made of words
            if first.digits and is_arabizi(token, first.log_probability, second.log_probability):
                return SURE
            if second.digits and is_arabizi(token, second.log_probability, first.log_probability):
                return -SURE
            if (script := script_of(token)) not in self.scripts:
                return None
            if (script in first.scripts) != (script in second.scripts):
                return SURE if script in first.scripts else -SURE
            word = folded(token)
            return max(-SURE, min(SURE, first.log_probability(word) - second.log_probability(word)))

        return log_odds

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return Lexicon, (self.models,)  # without the caches


@dataclass(frozen=True)
class FrequencyTagger(Tagger[FrequencySettings]):
    """A hidden Markov model. A word keeps the last word's language with probability `stay`, and
    else draws one by the languages' shares. `share` is the first language's, in the whole text."""

    lexicon: Lexicon = field(repr=False)
    share: float = 0.5

    @classmethod
    def train(cls, text: Sequence[Sentence], settings: FrequencySettings) -> "FrequencyTagger":
        """Estimate the languages' shares of a text, which needs no labels and may be empty."""
        lexicon = Lexicon.of(settings.pair, settings.text, text)
        model = cls("lid", settings, lexicon, scripts=lexicon.scripts)
        some = text[:: len(text) // _ESTIMATED_ON + 1]
        for _ in range(_ROUNDS):
            probabilities = [
                p for s in some for p in model.probabilities(s.tokens) if p is not None
            ]
            model = replace(model, share=(sum(probabilities) + 1) / (len(probabilities) + 2))
        return model

    @classmethod
    def read(cls, folder: Path, settings: FrequencySettings) -> "FrequencyTagger":
        return cls("lid", settings, Lexicon.read(folder), float(read_text(folder / _SHARE)))

    def write(self, folder: Path) -> None:
        self.lexicon.write(folder)
        (folder / _SHARE).write_text(repr(self.share), "utf-8")

    def annotate(
        self, sentences: Sequence[Sentence], *, given_ids: bool = False, confidence: bool = False
    ) -> list[Sentence]:
        if not self.settings.text:
            warn_of_other_language([s.tokens for s in sentences], list(self.lexicon.models))
        return super().annotate(sentences, given_ids=given_ids, confidence=confidence)

    def decode(
        self, sentences: Words, languages: LanguageIds | None, needed: Needed
    ) -> list[Tagged]:
        first, second = self.lexicon.models
        decoded = []
        for words in sentences:
            probabilities = self.probabilities(words)
            tags = [NEUTRAL if p is None else second if p < 0.5 else first for p in probabilities]
            rows = (
                {NEUTRAL: 1.0} if p is None else {first: p, second: 1 - p} for p in probabilities
            )
            if needed != "all":
                rows = ({tag: row[tag]} for tag, row in zip(tags, rows, strict=True))
            decoded.append(Tagged(tags, () if needed == "none" else [*rows]))
        return decoded

    def probabilities(self, tokens: Sequence[str]) -> list[float | None]:
        """Each token's probability of being of the first language, or None if it is neutral."""
        return in_context([*map(self.lexicon.log_odds, tokens)], self.share, self.settings.stay)


def in_context(
    log_odds: Sequence[float | None], share: float = 0.5, stay: float = _STAY
) -> list[float | None]:
    """Each word's probability of the first language, given the log odds of all in its sentence."""
    ratios = [math.exp(odds) for odds in log_odds if odds is not None]
    guess = _posteriors(ratios, share, stay)
    sentence_share = (sum(guess) + _TEXT_WEIGHT * share) / (len(guess) + _TEXT_WEIGHT)
    found = iter(_posteriors(ratios, sentence_share, stay))
    return [None if odds is None else next(found) for odds in log_odds]


def _posteriors(ratios: Sequence[float], share: float, stay: float) -> list[float]:
    """The forward-backward algorithm for two states, in odds. The chain is reversible, so the
    backward pass is the forward pass on the reversed words."""

    def expected(ratios: Sequence[float]) -> list[float]:
        probability, odds = share, []
        for ratio in ratios:
            odds.append(probability / (1 - probability))
            probability = stay * (1 - 1 / (1 + odds[-1] * ratio)) + (1 - stay) * share
        return odds

    by_word = zip(expected(ratios), ratios, expected(ratios[::-1])[::-1], strict=True)
    return [
        1 - 1 / (1 + left * ratio * right * (1 - share) / share) for left, ratio, right in by_word
    ]


def learnt_from(text: Words, known: WordModel | None, other: WordModel | None) -> WordModel:
    """A language's model, from what is `known` of it and from raw text that mixes it with `other`.

    `other` keeps its common words, however frequent `movie` may be in the text. Its short or rare
    words change sides only if most of their uses look like the language before they are counted.
    """

    def model_of(uses: Mapping[str, float]) -> WordModel:
        if not uses:
            raise InputError("has only words of the pair's other language. Is it the right file?")
        total = sum(uses.values())
        shares = {word: n / total for word, n in uses.items()}
        model = WordModel.of_shares(shares if known else with_roman_spellings(shares))
        # Good-Turing: new words are about as frequent as those that were seen once.
        model = replace(model, unlisted=(1 + sum(n <= 1 for n in uses.values())) / (1 + total))
        weight = _MOST_WEIGHT * total / (total + _HALF_WEIGHT_WORDS)
        return known.mixed_with(model, weight) if known else model

    counts = Counter(folded(token) for tokens in text for token in tokens if script_of(token))
    if other is None:
        return model_of(counts)
    # A word that starts with a common one, such as `movieki`, would teach its spelling.
    common = {word for word, zipf in other.zipf.items() if zipf >= _COMMON and len(word) > 3}
    free = [w for w in counts if not any(w[:end] in common for end in range(4, len(w) + 1))]
    taken, total = counts.keys() - free, counts.total()
    model = model_of({w: counts[w] for w in free if counts[w] - 1 >= _FAR * total * other.share(w)})
    for _ in range(2):
        log_odds = Lexicon({"learnt": model, "other": other}).log_odds
        uses: dict[str, float] = {}
        for tokens in text:
            for token, probability in zip(
                tokens, in_context([*map(log_odds, tokens)]), strict=True
            ):
                if probability is not None and not token.startswith("#"):
                    uses[folded(token)] = uses.get(folded(token), 0) + probability
        model = model_of({w: n for w, n in uses.items() if n > counts[w] / 2 and w not in taken})
    return model


def _of_file(path: str, known: WordModel | None, other: WordModel | None) -> WordModel:
    text = [tokenize(line) for line in read_text(Path(path)).splitlines()]
    words = sum(script_of(token) is not None for tokens in text for token in tokens)
    if words < _FEWEST_WORDS:
        raise InputError(f"{path}: has {words} words. Give at least {_FEWEST_WORDS}.")
    try:
        return learnt_from(text, known, other)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


@lru_cache(maxsize=2)
def _parsed(stored: bytes) -> Lexicon:
    """The steps of a pipeline hold the same lexicon, and parse it once."""
    return Lexicon({code: WordModel(**fields) for code, fields in json.loads(stored).items()})


KIND = Kind(
    FrequencySettings,
    ("lid",),
    lambda training, settings: FrequencyTagger.train(training.train, settings),
    lambda folder, _task, settings, _device: FrequencyTagger.read(folder, settings),
    one_core=True,
)
