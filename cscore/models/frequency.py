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
from cscore.text.languages import NEUTRAL, language_code
from cscore.text.pairs import pair_named
from cscore.text.scripts import script_of
from cscore.text.tokenizer import tokenize
from cscore.text.word_models import WordModel, folded

_WORDS, _SHARE = "words.json", "share.json"
_FEWEST_WORDS = 100
_ROUNDS, _ESTIMATED_ON = 4, 5000
# In a sentence's own share of each language, that of the whole text counts as this many words.
_TEXT_WEIGHT = 3
# The log odds of a word that leaves no doubt.
_SURE = 30


class FrequencySettings(ModelSettings):
    """Without a `pair`, it is the two commonest languages of the training data. `text` has a file
    of raw text for a language, in place of its word list."""

    kind: Literal["frequency"] = "frequency"
    pair: str | None = None
    text: dict[str, str] = Field(default_factory=dict)
    stay: float = Field(default=0.6, ge=0, lt=1)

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
        text = {language_code(code): path for code, path in text.items()}
        if strays := text.keys() - set(codes):
            raise InputError(f"There is text for {min(strays)}. Give it for {' or '.join(codes)}.")
        return cls({c: _of_file(text[c]) if c in text else WordModel.of_language(c) for c in codes})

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
    def odds(self) -> Callable[[str], float | None]:
        """A token's log odds of the first language, or None if it can be of neither. A script
        that only one of the two uses decides, since a list may lack many of its letters."""
        first, second = self.models.values()

        @lru_cache(maxsize=100_000)
        def odds(token: str) -> float | None:
            token = token.removeprefix("#")  # a hashtag is made of words
            if (script := script_of(token)) not in self.scripts:
                return None
            if (script in first.scripts) != (script in second.scripts):
                return _SURE if script in first.scripts else -_SURE
            word = folded(token)
            return max(-_SURE, min(_SURE, first.log_chance(word) - second.log_chance(word)))

        return odds

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return Lexicon, (self.models,)  # without the caches


@dataclass(frozen=True)
class FrequencyTagger(Tagger[FrequencySettings]):
    """A hidden Markov model. A word keeps the last word's language with the chance `stay`, and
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
            chances = [p for s in some for p in model.chances(s.tokens) if p is not None]
            model = replace(model, share=(sum(chances) + 1) / (len(chances) + 2))
        return model

    @classmethod
    def read(cls, folder: Path, settings: FrequencySettings) -> "FrequencyTagger":
        return cls("lid", settings, Lexicon.read(folder), float(read_text(folder / _SHARE)))

    def write(self, folder: Path) -> None:
        self.lexicon.write(folder)
        (folder / _SHARE).write_text(repr(self.share), "utf-8")

    def decode(
        self, sentences: Words, languages: LanguageIds | None, needed: Needed
    ) -> list[Tagged]:
        first, second = self.lexicon.models
        decoded = []
        for words in sentences:
            chances = self.chances(words)
            tags = [NEUTRAL if p is None else second if p < 0.5 else first for p in chances]
            rows = ({NEUTRAL: 1.0} if p is None else {first: p, second: 1 - p} for p in chances)
            if needed != "all":
                rows = ({tag: row[tag]} for tag, row in zip(tags, rows, strict=True))
            decoded.append(Tagged(tags, () if needed == "none" else [*rows]))
        return decoded

    def chances(self, tokens: Sequence[str]) -> list[float | None]:
        """Each token's chance of being of the first language, or None if it is neutral."""
        odds = [*map(self.lexicon.odds, tokens)]
        ratios = [math.exp(own) for own in odds if own is not None]
        guess = _posteriors(ratios, self.share, self.settings.stay)
        share = (sum(guess) + _TEXT_WEIGHT * self.share) / (len(guess) + _TEXT_WEIGHT)
        found = iter(_posteriors(ratios, share, self.settings.stay))
        return [None if own is None else next(found) for own in odds]


def _posteriors(ratios: Sequence[float], share: float, stay: float) -> list[float]:
    """The forward-backward algorithm for two states, in odds. The chain is reversible, so the
    backward pass is the forward pass on the reversed words."""

    def expected(ratios: Sequence[float]) -> list[float]:
        chance, odds = share, []
        for ratio in ratios:
            odds.append(chance / (1 - chance))
            chance = stay * (1 - 1 / (1 + odds[-1] * ratio)) + (1 - stay) * share
        return odds

    sides = zip(expected(ratios), ratios, expected(ratios[::-1])[::-1], strict=True)
    return [1 - 1 / (1 + left * own * right * (1 - share) / share) for left, own, right in sides]


def _of_file(path: str) -> WordModel:
    words = [word for word in tokenize(read_text(Path(path))) if script_of(word)]
    if len(words) < _FEWEST_WORDS:
        raise InputError(f"{path}: has {len(words)} words. Give at least {_FEWEST_WORDS}.")
    return WordModel.of_text(words)


@lru_cache(maxsize=2)
def _parsed(stored: bytes) -> Lexicon:
    """The steps of a pipeline hold the same lexicon, and parse it once."""
    return Lexicon({code: WordModel(**own) for code, own in json.loads(stored).items()})


KIND = Kind(
    FrequencySettings,
    ("lid",),
    lambda training, settings: FrequencyTagger.train(training.train, settings),
    lambda folder, _task, settings, _device: FrequencyTagger.read(folder, settings),
    one_core=True,
)
